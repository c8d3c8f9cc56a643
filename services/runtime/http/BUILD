load("//bazel:cc.bzl", "arbiter_library")

arbiter_library(
    name = "http",
    visibility = [
        "//bench:__subpackages__",
        "//cli:__subpackages__",
        "//services:__subpackages__",
        "//tests:__subpackages__",
    ],
    deps = [
        "//services/runtime",
        "//services/runtime/posix",
        "@environment//:openssl",
    ],
)
