load("//bazel:cc.bzl", "arbiter_library")

arbiter_library(
    name = "testing",
    testonly = True,
    visibility = ["//visibility:public"],
)
