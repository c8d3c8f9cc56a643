load("//bazel:cc.bzl", "arbiter_library")

arbiter_library(
    name = "recorder",
    visibility = [
        "//bench:__subpackages__",
        "//cli:__subpackages__",
        "//services:__subpackages__",
        "//tests:__subpackages__",
    ],
    deps = [
        "//engine/host",
        "//protocol",
        "//protos:internal",
        "//services/history",
        "//services/history/sql",
        "//services/runtime",
        "//services/store",
    ],
)
