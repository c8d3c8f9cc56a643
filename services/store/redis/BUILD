load("//bazel:cc.bzl", "arbiter_library", "arbiter_tests")

arbiter_library(
    name = "redis",
    visibility = [
        "//bench:__subpackages__",
        "//cli:__subpackages__",
        "//services:__subpackages__",
        "//tests:__subpackages__",
    ],
    deps = [
        "//engine/host",
        "//protocol",
        "//services/runtime",
        "//services/runtime/posix",
        "//services/store",
        "@environment//:hiredis",
        "@environment//:openssl",
    ],
)

arbiter_tests(
    deps = [
        ":redis",
        "//services/runtime",
        "//tests/harness",
    ],
)
