load("//bazel:cc.bzl", "arbiter_library", "arbiter_test")

USERS = [
    "//cli:__subpackages__",
    "//services:__subpackages__",
    "//tests:__subpackages__",
]

arbiter_library(
    name = "archive_file",
    srcs = ["archive_file.cc"],
    hdrs = ["archive_file.h"],
    visibility = USERS,
    deps = [
        ":records",
        "//protos:storage",
    ],
)

arbiter_library(
    name = "homes",
    hdrs = ["homes.h"],
    visibility = USERS,
)

arbiter_library(
    name = "key_layout",
    hdrs = ["key_layout.h"],
    deps = [":store"],
)

arbiter_library(
    name = "records",
    hdrs = ["records.h"],
    visibility = USERS,
    deps = [
        ":store",
        "//protos:storage",
    ],
)

arbiter_library(
    name = "redis_address",
    srcs = ["redis_address.cc"],
    hdrs = ["redis_address.h"],
    visibility = USERS,
    deps = ["//services/runtime:host_port"],
)

arbiter_test(
    name = "redis_address_test",
    deps = [":redis_address"],
)

arbiter_library(
    name = "redis_connection",
    srcs = ["redis_connection.cc"],
    hdrs = ["redis_connection.h"],
    deps = [
        ":redis_address",
        "//services/runtime:event_loop",
        "@environment//:hiredis",
    ],
)

arbiter_library(
    name = "redis_metrics",
    srcs = ["redis_metrics.cc"],
    hdrs = ["redis_metrics.h"],
    deps = [
        ":redis_connection",
        "//services/runtime:metrics",
        "@environment//:prometheus",
    ],
)

arbiter_library(
    name = "redis_options",
    hdrs = ["redis_options.h"],
    visibility = USERS,
    deps = [
        ":redis_address",
        "//services/runtime:executor",
    ],
)

arbiter_library(
    name = "redis_session",
    srcs = ["redis_session.cc"],
    hdrs = ["redis_session.h"],
    deps = [
        ":key_layout",
        ":records",
        ":redis_connection",
        ":redis_metrics",
        ":redis_options",
        "//services/runtime:log",
        "@environment//:prometheus",
    ],
)

arbiter_library(
    name = "redis_store",
    srcs = ["redis_store.cc"],
    hdrs = ["redis_store.h"],
    visibility = USERS,
    deps = [
        ":redis_options",
        ":redis_session",
        ":redis_subscriptions",
        ":scripts",
        ":store",
        "//services/runtime:event_loop",
        "@environment//:prometheus",
    ],
)

arbiter_test(
    name = "redis_store_test",
    size = "medium",
    deps = [
        ":redis_store",
        "//tests/harness:store_rig",
    ],
)

arbiter_library(
    name = "redis_subscriptions",
    srcs = ["redis_subscriptions.cc"],
    hdrs = ["redis_subscriptions.h"],
    deps = [
        ":redis_connection",
        ":redis_options",
        ":store",
    ],
)

arbiter_library(
    name = "scripts",
    hdrs = ["scripts.h"],
)

arbiter_library(
    name = "store",
    srcs = ["store.cc"],
    hdrs = ["store.h"],
    visibility = USERS,
    deps = ["//services/runtime:executor"],
)
