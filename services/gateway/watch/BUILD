load("//bazel:cc.bzl", "arbiter_library", "arbiter_tests")

arbiter_library(
    name = "watch",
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
        "//services/runtime",
        "//services/store",
    ],
)

arbiter_tests(
    deps = [
        ":watch",
        "//common/testing",
        "//engine/host",
        "//engine/testing",
        "//protocol",
        "//protos/writer",
        "//services/runtime",
        "//services/testing",
    ],
)
