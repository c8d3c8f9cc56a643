load("//bazel:cc.bzl", "arbiter_library")

arbiter_library(
    name = "grpc",
    grpc = True,
    visibility = [
        "//bench:__subpackages__",
        "//cli:__subpackages__",
        "//services:__subpackages__",
        "//tests:__subpackages__",
    ],
    deps = [
        "//protocol",
        "//services/runtime",
        "//services/runtime/posix",
    ],
)
