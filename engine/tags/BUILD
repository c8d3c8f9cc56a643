load("//bazel:cc.bzl", "arbiter_library", "arbiter_test")

arbiter_library(
    name = "tag_registry",
    srcs = ["tag_registry.cc"],
    hdrs = ["tag_registry.h"],
    visibility = ["//engine:__subpackages__"],
    deps = [
        "//engine/text:names",
        "//engine/text:spelling",
        "//engine/values:ids",
    ],
)

arbiter_test(
    name = "tag_registry_test",
    deps = [":tag_registry"],
)
