load("//bazel:cc.bzl", "arbiter_library", "arbiter_test")

cc_binary(
    name = "plugin",
    srcs = ["plugin.cc"],
    linkopts = ["-lprotoc"],
    visibility = ["//protos:__pkg__"],
    deps = [
        "@environment//:abseil",
        "@environment//:protobuf",
    ],
)

arbiter_library(
    name = "writer",
    srcs = ["writer.cc"],
    hdrs = ["writer.h"],
    visibility = ["//visibility:public"],
    deps = ["@environment//:protobuf"],
)

arbiter_test(
    name = "writer_test",
    deps = [
        ":writer",
        "//protos:event",
    ],
)
