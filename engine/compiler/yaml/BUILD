load("//bazel:cc.bzl", "arbiter_library", "arbiter_tests")

arbiter_library(
    name = "yaml",
    visibility = [
        "//cli:__subpackages__",
        "//engine/compiler:__subpackages__",
        "//tests:__subpackages__",
    ],
    deps = [
        "//common",
        "//protos:schema",
        "@environment//:yaml",
    ],
)

arbiter_tests(
    deps = [":yaml"],
)
