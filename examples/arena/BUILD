load("//bazel:cc.bzl", "arbiter_binary")

arbiter_binary(
    name = "demo",
    grpc = True,
    visibility = ["//visibility:public"],
    deps = [
        "//clients/cpp",
        "//protocol",
        "//protos:api",
    ],
)

filegroup(
    name = "files",
    srcs = glob(["*.yaml"]) + ["demo.sh"],
    visibility = ["//visibility:public"],
)
