load("//bazel:cc.bzl", "arbiter_library", "arbiter_tests")

arbiter_library(
    name = "runtime",
    visibility = [
        "//bench:__subpackages__",
        "//cli:__subpackages__",
        "//embed:__subpackages__",
        "//services:__subpackages__",
        "//tests:__subpackages__",
    ],
    deps = [
        "//common",
        "//protos:api",
    ],
)

arbiter_tests(
    deps = [
        ":runtime",
        "//protos:api",
    ],
)
