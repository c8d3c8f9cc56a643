load("//bazel:cc.bzl", "arbiter_library")

arbiter_library(
    name = "common",
    visibility = ["//visibility:public"],
)
