load("//bazel:cc.bzl", "arbiter_library", "arbiter_tests")

arbiter_library(
    name = "jwt",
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
        "//services/auth",
        "//services/runtime",
        "@environment//:openssl",
    ],
)

arbiter_tests(
    deps = [
        ":jwt",
        "//services/testing",
        "@environment//:openssl",
    ],
)
