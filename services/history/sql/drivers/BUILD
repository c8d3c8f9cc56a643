load("//bazel:cc.bzl", "arbiter_library")

arbiter_library(
    name = "drivers",
    visibility = [
        "//bench:__subpackages__",
        "//cli:__subpackages__",
        "//services:__subpackages__",
        "//tests:__subpackages__",
    ],
    deps = [
        "//common",
        "//services/history/sql",
        "@environment//:postgres",
        "@environment//:sqlite",
    ],
)
