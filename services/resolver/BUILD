load("//bazel:cc.bzl", "arbiter_library", "arbiter_tests")

arbiter_library(
    name = "resolver",
    visibility = [
        "//bench:__subpackages__",
        "//cli:__subpackages__",
        "//embed:__subpackages__",
        "//services:__subpackages__",
        "//tests:__subpackages__",
    ],
    deps = [
        "//engine/compiler/pack",
        "//engine/host",
        "//protocol",
        "//protos:api",
        "//protos:internal",
        "//protos/writer",
        "//services/history",
        "//services/history/sql",
        "//services/runtime",
        "//services/store",
    ],
)

arbiter_tests(
    deps = [
        ":resolver",
        "//common/testing",
        "//protos/writer",
        "//services/runtime/posix",
        "//services/store/memory",
        "//services/testing",
        "//tests/harness",
    ],
)
