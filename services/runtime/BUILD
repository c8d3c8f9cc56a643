load("//bazel:cc.bzl", "arbiter_library", "arbiter_test")

USERS = [
    "//cli:__subpackages__",
    "//services:__subpackages__",
    "//tests:__subpackages__",
]

arbiter_library(
    name = "allocator",
    srcs = ["allocator.cc"],
    visibility = USERS + ["//bench:__pkg__"],
    deps = ["@environment//:mimalloc"],
    alwayslink = True,
)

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
        ":executor",
        ":grpc_tls",
        ":host_port",
        ":tls",
        "@environment//:grpc",
    ],
)

arbiter_library(
    name = "grpc_tls",
    srcs = ["grpc_tls.cc"],
    hdrs = ["grpc_tls.h"],
    grpc = True,
    visibility = USERS,
    deps = [
        ":tls",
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
    name = "http_server",
    srcs = [
        "http_connection.cc",
        "http_connection.h",
        "http_server.cc",
    ],
    hdrs = ["http_server.h"],
    visibility = USERS,
    deps = [
        ":event_loop",
        ":host_port",
        ":log",
        ":socket",
        ":tls",
        "@environment//:openssl",
    ],
)

arbiter_library(
    name = "labels",
    hdrs = ["labels.h"],
    visibility = USERS,
    deps = [
        "//protos:command",
        "//protos:outcome",
    ],
)

arbiter_library(
    name = "log",
    srcs = ["log.cc"],
    hdrs = ["log.h"],
    visibility = USERS,
    deps = [
        ":log_line",
        ":log_writer",
    ],
)

arbiter_library(
    name = "log_line",
    srcs = ["log_line.cc"],
    hdrs = ["log_line.h"],
    deps = ["@environment//:protobuf"],
)

arbiter_test(
    name = "log_line_test",
    deps = [
        ":log_line",
        "@environment//:protobuf",
    ],
)

arbiter_library(
    name = "log_writer",
    srcs = ["log_writer.cc"],
    hdrs = ["log_writer.h"],
)

arbiter_test(
    name = "log_writer_test",
    deps = [":log_writer"],
)

arbiter_library(
    name = "metrics",
    srcs = ["metrics.cc"],
    hdrs = ["metrics.h"],
    visibility = USERS,
    deps = [
        ":executor",
        "@environment//:prometheus",
        "@environment//:protobuf",
    ],
)

arbiter_library(
    name = "open_streams",
    hdrs = ["open_streams.h"],
    visibility = USERS,
    deps = [":executor"],
)

arbiter_library(
    name = "process_metrics",
    srcs = ["process_metrics.cc"],
    hdrs = ["process_metrics.h"],
    visibility = USERS,
    deps = [
        ":log",
        ":metrics",
        ":version",
        "@environment//:prometheus",
    ],
)

arbiter_library(
    name = "server_stream",
    hdrs = ["server_stream.h"],
    visibility = USERS,
    deps = [
        ":executor",
        ":grpc_server",
        ":open_streams",
        "@environment//:grpc",
    ],
)

arbiter_library(
    name = "socket",
    hdrs = ["socket.h"],
    visibility = USERS,
    deps = ["@environment//:openssl"],
)

arbiter_library(
    name = "status_pages",
    srcs = ["status_pages.cc"],
    hdrs = ["status_pages.h"],
    visibility = USERS,
    deps = [
        ":http_server",
        ":process_metrics",
        "@environment//:prometheus",
    ],
)

arbiter_library(
    name = "then",
    hdrs = ["then.h"],
    visibility = USERS,
    deps = [":executor"],
)

arbiter_library(
    name = "tls",
    hdrs = ["tls.h"],
    visibility = USERS,
)

arbiter_library(
    name = "version",
    hdrs = ["version.h"],
    visibility = USERS,
)
