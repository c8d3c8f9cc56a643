load("//bazel:cc.bzl", "arbiter_library")

USERS = [
    "//cli:__subpackages__",
    "//services:__subpackages__",
    "//tests:__subpackages__",
]

arbiter_library(
    name = "forwarding_store",
    testonly = True,
    hdrs = ["forwarding_store.h"],
    visibility = USERS,
    deps = ["//services/store"],
)

arbiter_library(
    name = "gateway_rig",
    testonly = True,
    hdrs = ["gateway_rig.h"],
    visibility = USERS,
    deps = [
        ":forwarding_store",
        ":manual_executor",
        "//services/gateway:environment",
    ],
)

arbiter_library(
    name = "manual_executor",
    testonly = True,
    hdrs = ["manual_executor.h"],
    visibility = USERS,
    deps = ["//services/runtime:executor"],
)

arbiter_library(
    name = "memory_data",
    testonly = True,
    srcs = ["memory_data.cc"],
    hdrs = ["memory_data.h"],
    hot = True,
    visibility = USERS,
    deps = ["//services/store"],
)

arbiter_library(
    name = "memory_store",
    testonly = True,
    srcs = ["memory_store.cc"],
    hdrs = ["memory_store.h"],
    hot = True,
    visibility = USERS,
    deps = [":memory_data"],
)

arbiter_library(
    name = "statuses",
    testonly = True,
    hdrs = ["statuses.h"],
    visibility = USERS,
)
