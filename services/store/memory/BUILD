load("//bazel:cc.bzl", "arbiter_library")

arbiter_library(
    name = "memory",
    visibility = [
        "//bench:__subpackages__",
        "//cli:__subpackages__",
        "//embed:__subpackages__",
        "//services:__subpackages__",
        "//tests:__subpackages__",
    ],
    deps = [
        "//protos:internal",
        "//services/store",
    ],
)
