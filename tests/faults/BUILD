load("//bazel:cc.bzl", "arbiter_binary", "arbiter_library", "arbiter_test")

USERS = ["//tests:__subpackages__"]

arbiter_library(
    name = "audit",
    testonly = True,
    srcs = ["audit.cc"],
    hdrs = ["audit.h"],
    hot = True,
    visibility = USERS,
    deps = [
        ":game",
        ":observer",
    ],
)

arbiter_library(
    name = "chaos",
    testonly = True,
    srcs = ["chaos.cc"],
    hdrs = ["chaos.h"],
    visibility = USERS,
    deps = [
        ":fleet",
        ":traffic",
        "//services/store",
        "//tests/harness:redis_group",
    ],
)

arbiter_test(
    name = "chaos_test",
    size = "large",
    grpc = True,
    tags = ["cpu:2"],
    deps = [":chaos"],
)

arbiter_library(
    name = "fleet",
    testonly = True,
    srcs = ["fleet.cc"],
    hdrs = ["fleet.h"],
    data = ["//cli:arbiter"],
    visibility = USERS,
    deps = ["//tests/harness:services"],
)

arbiter_library(
    name = "game",
    testonly = True,
    srcs = ["game.cc"],
    hdrs = ["game.h"],
    hot = True,
    visibility = USERS,
    deps = [
        "//clients/cpp:commands",
        "//protos:service",
        "//services/runtime:executor",
    ],
)

arbiter_library(
    name = "observer",
    testonly = True,
    srcs = ["observer.cc"],
    hdrs = ["observer.h"],
    hot = True,
    visibility = USERS,
    deps = ["//protos:service"],
)

arbiter_test(
    name = "redis_faults_test",
    size = "medium",
    grpc = True,
    deps = [
        ":fleet",
        ":traffic",
        "//tests/harness:redis_group",
    ],
)

arbiter_test(
    name = "rolling_restart_test",
    size = "medium",
    grpc = True,
    deps = [
        ":audit",
        ":fleet",
        "//clients/cpp:batcher",
        "//clients/cpp:connection",
        "//tests/harness:caller",
    ],
)

arbiter_binary(
    name = "run_chaos",
    testonly = True,
    srcs = ["run_chaos.cc"],
    grpc = True,
    deps = [":chaos"],
)

arbiter_library(
    name = "traffic",
    testonly = True,
    srcs = ["traffic.cc"],
    hdrs = ["traffic.h"],
    grpc = True,
    visibility = USERS,
    deps = [
        ":audit",
        "//tests/harness:caller",
        "//tests/harness:services",
    ],
)
