load("//bazel:cc.bzl", "arbiter_library")

arbiter_library(
    name = "testing",
    testonly = True,
    visibility = [
        "//embed:__subpackages__",
        "//tests:__subpackages__",
    ],
    deps = [
        "//common",
        "//common/testing",
        "//embed",
        "//engine/host",
        "//protos:api",
    ],
)
