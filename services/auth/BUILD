load("//bazel:cc.bzl", "arbiter_library", "arbiter_tests")

arbiter_library(
    name = "auth",
    visibility = [
        "//bench:__subpackages__",
        "//cli:__subpackages__",
        "//services:__subpackages__",
        "//tests:__subpackages__",
    ],
    deps = [
        "//common",
        "//protocol",
        "//protos:api",
        "//services/runtime",
        "@environment//:openssl",
        "@environment//:prometheus",
    ],
)

arbiter_tests(
    deps = [
        ":auth",
        "//services/testing",
        "@environment//:openssl",
    ],
)
