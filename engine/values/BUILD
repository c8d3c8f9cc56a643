load("//bazel:cc.bzl", "arbiter_library", "arbiter_tests")

arbiter_library(
    name = "values",
    visibility = ["//engine:__subpackages__"],
    deps = [
        "//common",
        "//protocol",
        "//protos:api",
    ],
)

arbiter_tests(
    deps = [":values"],
)
