load("//bazel:cc.bzl", "arbiter_binary", "arbiter_library")

arbiter_binary(
    name = "bench",
    testonly = True,
    srcs = ["bench.cc"],
    data = [":in_process"],
    grpc = True,
    hot = True,
    malloc = "//services/runtime:allocator",
    deps = [
        ":capacity",
        ":casts",
        ":echo",
        ":script_baseline",
        "//tests/harness:process",
    ],
)

arbiter_library(
    name = "capacity",
    testonly = True,
    srcs = ["capacity.cc"],
    hdrs = ["capacity.h"],
    grpc = True,
    hot = True,
    deps = [
        ":casts",
        ":figures",
        "//services/auth:tokens",
        "//tests/harness:web",
    ],
)

arbiter_library(
    name = "casts",
    testonly = True,
    srcs = ["casts.cc"],
    hdrs = ["casts.h"],
    grpc = True,
    hot = True,
    deps = [":stack"],
)

arbiter_library(
    name = "echo",
    testonly = True,
    srcs = ["echo.cc"],
    hdrs = ["echo.h"],
    grpc = True,
    hot = True,
    deps = [
        "//clients/cpp:client",
        "//tests/harness:process",
        "@environment//:grpc",
    ],
)

arbiter_library(
    name = "figures",
    testonly = True,
    srcs = ["figures.cc"],
    hdrs = ["figures.h"],
    hot = True,
)

# A program of its own, since the linker could take inline functions from unoptimised test code.
arbiter_binary(
    name = "in_process",
    srcs = ["in_process.cc"],
    malloc = "//services/runtime:allocator",
    deps = [
        ":work",
        "//engine/pack:load",
        "//engine/wire:authority",
        "//engine/wire:query",
        "//engine/world",
    ],
)

arbiter_library(
    name = "script_baseline",
    testonly = True,
    srcs = ["script_baseline.cc"],
    hdrs = ["script_baseline.h"],
    hot = True,
    deps = [
        ":work",
        "//tests/harness:redis_server",
        "@environment//:hiredis",
    ],
)

arbiter_library(
    name = "stack",
    testonly = True,
    srcs = ["stack.cc"],
    hdrs = ["stack.h"],
    data = ["//cli:arbiter"],
    grpc = True,
    hot = True,
    deps = [
        ":work",
        "//cli/load:driver",
        "//tests/harness:services",
    ],
)

arbiter_library(
    name = "work",
    srcs = ["work.cc"],
    hdrs = ["work.h"],
    deps = [
        "//clients/cpp:commands",
        "//protos:service",
    ],
)
