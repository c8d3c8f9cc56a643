load("//bazel:cc.bzl", "arbiter_library")

arbiter_library(
    name = "session",
    visibility = [
        "//bench:__subpackages__",
        "//cli:__subpackages__",
        "//embed:__subpackages__",
        "//services:__subpackages__",
        "//tests:__subpackages__",
    ],
    deps = [
        "//protocol",
        "//protos:api",
        "//services/auth",
        "//services/gateway/calls",
        "//services/gateway/core",
        "//services/gateway/watch",
        "//services/runtime",
    ],
)
