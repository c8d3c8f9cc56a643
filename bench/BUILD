load("//bazel:cc.bzl", "arbiter_binary", "arbiter_library")

arbiter_binary(
    name = "bench",
    testonly = True,
    data = [
        ":embedded",
        ":in_process",
        "//cli:arbiter",
        "//embed:install_files",
        "//examples/realm:files",
    ],
    exclude = [
        "embedded.cc",
        "in_process.cc",
        "work.*",
    ],
    grpc = True,
    hot = True,
    malloc = "//services/runtime/posix:allocator",
    deps = [
        ":work",
        "//cli/load",
        "//clients/cpp",
        "//protocol",
        "//protos:api",
        "//services/auth",
        "//services/auth/jwt",
        "//services/history/sql",
        "//services/runtime",
        "//services/runtime/posix",
        "//tests/harness",
        "@environment//:hiredis",
    ],
)

arbiter_binary(
    name = "in_process",
    srcs = ["in_process.cc"],
    malloc = "//services/runtime/posix:allocator",
    deps = [
        ":work",
        "//engine/compiler/pack",
        "//engine/testing:bare_world",
    ],
)

arbiter_binary(
    name = "embedded",
    srcs = ["embedded.cc"],
    deps = [
        ":work",
        "//embed",
        "//engine/host",
    ],
)

arbiter_library(
    name = "work",
    srcs = ["work.cc"],
    hdrs = ["work.h"],
    deps = [
        "//clients/cpp",
        "//protos:api",
    ],
)
