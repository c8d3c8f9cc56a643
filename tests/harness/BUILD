load("//bazel:cc.bzl", "arbiter_library")

USERS = [
    "//bench:__pkg__",
    "//cli:__subpackages__",
    "//services:__subpackages__",
    "//tests:__subpackages__",
]

arbiter_library(
    name = "caller",
    testonly = True,
    srcs = ["caller.cc"],
    hdrs = ["caller.h"],
    grpc = True,
    visibility = USERS,
    deps = [
        ":process",
        "//clients/cpp:client",
        "//engine/testing:protos",
    ],
)

arbiter_library(
    name = "process",
    testonly = True,
    srcs = ["process.cc"],
    hdrs = ["process.h"],
    data = [
        "@environment//:bin/grpcurl",
        "@environment//:bin/redis-server",
    ],
    hot = True,
    visibility = USERS,
    deps = [
        "//cli/serve:child_process",
        "//services/runtime:host_port",
    ],
)

arbiter_library(
    name = "redis_group",
    testonly = True,
    srcs = ["redis_group.cc"],
    hdrs = ["redis_group.h"],
    visibility = USERS,
    deps = [
        ":redis_server",
        "//cli/serve:loopback",
    ],
)

arbiter_library(
    name = "redis_server",
    testonly = True,
    srcs = ["redis_server.cc"],
    hdrs = ["redis_server.h"],
    hot = True,
    visibility = USERS,
    deps = [
        ":process",
        "//cli/serve:loopback",
        "@environment//:hiredis",
    ],
)

arbiter_library(
    name = "services",
    testonly = True,
    srcs = ["services.cc"],
    hdrs = ["services.h"],
    hot = True,
    visibility = USERS,
    deps = [
        ":process",
        ":redis_server",
    ],
)

arbiter_library(
    name = "store_rig",
    testonly = True,
    hdrs = ["store_rig.h"],
    visibility = USERS,
    deps = [
        ":redis_server",
        "//services/store:redis_store",
    ],
)

arbiter_library(
    name = "web",
    testonly = True,
    srcs = ["web.cc"],
    hdrs = ["web.h"],
    hot = True,
    visibility = USERS,
    deps = [
        "//protos:service",
        "//services/runtime:host_port",
        "@environment//:protobuf",
    ],
)
