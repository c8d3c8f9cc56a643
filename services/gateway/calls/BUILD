load("//bazel:cc.bzl", "arbiter_library")

arbiter_library(
    name = "calls",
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
        "//protos/writer",
        "//services/auth",
        "//services/gateway/core",
        "//services/gateway/routing",
        "//services/gateway/support",
        "//services/gateway/watch",
        "//services/history",
        "//services/history/sql",
        "//services/runtime",
        "//services/store",
    ],
)
