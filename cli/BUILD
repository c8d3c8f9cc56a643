load("//bazel:cc.bzl", "arbiter_binary", "arbiter_library")

arbiter_binary(
    name = "arbiter",
    srcs = ["main.cc"],
    grpc = True,
    malloc = "//services/runtime/posix:allocator",
    visibility = ["//visibility:public"],
    deps = [
        ":subcommands",
        "//services/runtime/posix",
    ],
)

arbiter_library(
    name = "subcommands",
    exclude = ["main.cc"],
    grpc = True,
    deps = [
        "//cli/designer",
        "//cli/files",
        "//cli/live",
        "//cli/load",
        "//cli/serve",
        "//clients/cpp",
        "//common",
        "//engine/compiler/pack",
        "//engine/host",
        "//protocol",
        "//services/auth/jwt",
        "//services/gateway/edge",
        "//services/runtime",
        "//services/runtime/posix",
    ],
)
