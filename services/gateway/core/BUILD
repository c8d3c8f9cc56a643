load("//bazel:cc.bzl", "arbiter_library")

arbiter_library(
    name = "core",
    visibility = [
        "//bench:__subpackages__",
        "//cli:__subpackages__",
        "//embed:__subpackages__",
        "//services:__subpackages__",
        "//tests:__subpackages__",
    ],
    deps = [
        "//protos:api",
        "//protos:internal",
        "//services/history",
        "//services/runtime",
        "//services/store",
    ],
)
