load("//bazel:cc.bzl", "arbiter_library")

USERS = [
    "//cli:__subpackages__",
    "//services:__subpackages__",
    "//tests:__subpackages__",
]

arbiter_library(
    name = "errors",
    srcs = ["errors.cc"],
    hdrs = ["errors.h"],
    visibility = USERS,
    deps = [
        ":executor",
        "//protos:outcome",
    ],
)

arbiter_library(
    name = "event_loop",
    srcs = ["event_loop.cc"],
    hdrs = ["event_loop.h"],
    visibility = USERS,
    deps = [":executor"],
)

arbiter_library(
    name = "executor",
    hdrs = ["executor.h"],
    visibility = USERS,
)

arbiter_library(
    name = "grpc_server",
    srcs = ["grpc_server.cc"],
    hdrs = ["grpc_server.h"],
    grpc = True,
    visibility = USERS,
    deps = [
        ":errors",
        ":host_port",
        "@environment//:grpc",
    ],
)

arbiter_library(
    name = "host_port",
    srcs = ["host_port.cc"],
    hdrs = ["host_port.h"],
    visibility = USERS,
)

arbiter_library(
    name = "metrics",
    hdrs = ["metrics.h"],
    visibility = USERS,
    deps = ["@environment//:prometheus"],
)

arbiter_library(
    name = "server_stream",
    hdrs = ["server_stream.h"],
    visibility = USERS,
    deps = [
        ":executor",
        ":grpc_server",
        "@environment//:grpc",
    ],
)

arbiter_library(
    name = "status_server",
    srcs = ["status_server.cc"],
    hdrs = ["status_server.h"],
    visibility = USERS,
    deps = [
        ":event_loop",
        ":host_port",
        "@environment//:prometheus",
    ],
)
