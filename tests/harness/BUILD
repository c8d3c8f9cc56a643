load("//bazel:cc.bzl", "arbiter_library")

arbiter_library(
    name = "harness",
    testonly = True,
    data = [
        "@environment//:bin/grpcurl",
        "@environment//:bin/redis-server",
    ],
    grpc = True,
    hot = True,
    visibility = [
        "//bench:__subpackages__",
        "//cli:__subpackages__",
        "//services:__subpackages__",
        "//tests:__subpackages__",
    ],
    deps = [
        "//cli/serve",
        "//clients/cpp",
        "//common/testing",
        "//protocol",
        "//protos:api",
        "//services/history/sql",
        "//services/history/sql/drivers",
        "//services/runtime",
        "//services/runtime/posix",
        "//services/store/redis",
        "@environment//:hiredis",
    ],
)
