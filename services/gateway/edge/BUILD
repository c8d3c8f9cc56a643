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
        "//common",
        "//protocol",
        "//protos:api",
        "//protos:internal",
        "//protos:internal_grpc",
        "//protos/writer",
        "//services/auth",
        "//services/gateway/calls",
        "//services/gateway/core",
        "//services/gateway/watch",
        "//services/runtime",
        "//services/runtime/grpc",
        "//services/runtime/http",
    ],
)
