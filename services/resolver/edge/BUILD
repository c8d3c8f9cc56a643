load("//bazel:cc.bzl", "arbiter_library")

arbiter_library(
    name = "edge",
    grpc = True,
    visibility = [
        "//bench:__subpackages__",
        "//cli:__subpackages__",
        "//services:__subpackages__",
        "//tests:__subpackages__",
    ],
    deps = [
        "//protos:internal",
        "//services/auth",
        "//services/resolver",
        "//services/runtime/grpc",
    ],
)
