load("//bazel:cc.bzl", "arbiter_library", "arbiter_tests")

arbiter_library(
    name = "formula",
    visibility = ["//engine:__subpackages__"],
    deps = [
        "//common",
        "//engine/values",
    ],
)

arbiter_tests(
    deps = [":formula"],
)
