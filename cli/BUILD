load("//bazel:cc.bzl", "arbiter_binary", "arbiter_library")

arbiter_library(
    name = "command_line",
    srcs = ["command_line.cc"],
    hdrs = ["command_line.h"],
    deps = [
        ":flags",
        ":subcommands",
        "//cli/serve:loopback",
    ],
)

arbiter_library(
    name = "flags",
    hdrs = ["flags.h"],
    deps = ["//services/runtime:host_port"],
)

arbiter_binary(
    name = "arbiter",
    srcs = ["main.cc"],
    visibility = ["//visibility:public"],
    deps = [":command_line"],
)

arbiter_library(
    name = "subcommands",
    srcs = [
        "check.cc",
        "push.cc",
        "service.cc",
        "test.cc",
        "token.cc",
        "up.cc",
    ],
    hdrs = ["subcommands.h"],
    grpc = True,
    deps = [
        "//cli/files:pack_source",
        "//cli/files:publish",
        "//cli/files:text_file",
        "//cli/scenario:case_runner",
        "//cli/scenario:local_stage",
        "//cli/scenario:remote_stage",
        "//cli/serve:data_folder",
        "//cli/serve:host",
        "//cli/serve:loopback",
        "//cli/serve:private_redis",
        "//services/auth:tokens",
        "@environment//:protobuf",
    ],
)
