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
        "//services/auth",
        "//services/auth/jwt",
        "//services/gateway/calls",
        "//services/gateway/core",
        "//services/gateway/routing",
        "//services/gateway/session",
        "//services/runtime",
        "//services/runtime/grpc",
        "//services/runtime/http",
        "//services/runtime/posix",
        "@environment//:openssl",
    ],
)
