load("//bazel:cc.bzl", "arbiter_library")

arbiter_library(
    name = "support",
    visibility = [
        "//bench:__subpackages__",
        "//cli:__subpackages__",
        "//embed:__subpackages__",
        "//services:__subpackages__",
        "//tests:__subpackages__",
    ],
    deps = [
        "//common",
        "//engine/host",
        "//protocol",
        "//protos:api",
        "//protos:internal",
        "//services/gateway/core",
        "//services/gateway/routing",
        "//services/history",
        "//services/history/sql",
        "//services/runtime",
        "//services/store",
    ],
)
