load("//bazel:cc.bzl", "arbiter_library")

arbiter_library(
    name = "lines",
    hdrs = ["lines.h"],
    visibility = ["//visibility:public"],
)

arbiter_library(
    name = "names",
    srcs = ["names.cc"],
    hdrs = ["names.h"],
    visibility = ["//visibility:public"],
)

arbiter_library(
    name = "spelling",
    srcs = ["spelling.cc"],
    hdrs = ["spelling.h"],
    visibility = ["//visibility:public"],
    deps = [":names"],
)
