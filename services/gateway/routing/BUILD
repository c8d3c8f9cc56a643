load("//bazel:cc.bzl", "arbiter_library", "arbiter_tests")

arbiter_library(
    name = "routing",
    visibility = [
        "//bench:__subpackages__",
        "//cli:__subpackages__",
        "//embed:__subpackages__",
        "//services:__subpackages__",
        "//tests:__subpackages__",
    ],
    deps = [
        "//common",
        "//engine/compiler/pack",
        "//engine/compiler/report",
        "//engine/host",
        "//protocol",
        "//protos:api",
        "//protos:internal",
        "//protos/writer",
        "//services/auth",
        "//services/gateway/core",
        "//services/runtime",
        "//services/store",
    ],
)

arbiter_tests(
    deps = [
        ":routing",
        "//engine/host",
        "//protos/writer",
        "//services/testing",
    ],
)
