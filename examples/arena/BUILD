load("//bazel:cc.bzl", "arbiter_binary", "arbiter_library")

arbiter_binary(
    name = "demo",
    srcs = ["demo.cc"],
    grpc = True,
    visibility = ["//tests:__subpackages__"],
    deps = [
        ":timeline",
        "//clients/cpp:client",
        "@environment//:protobuf",
    ],
)

arbiter_library(
    name = "timeline",
    srcs = ["timeline.cc"],
    hdrs = ["timeline.h"],
    deps = ["//protos:event"],
)

filegroup(
    name = "files",
    srcs = glob(["*.yaml"]) + ["demo.sh"],
    visibility = ["//visibility:public"],
)
