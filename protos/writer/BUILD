load("//bazel:cc.bzl", "arbiter_library", "arbiter_tests")

arbiter_library(
    name = "writer",
    visibility = ["//visibility:public"],
)

# For the generated headers, which come before the precompiled ones.
cc_library(
    name = "header",
    hdrs = ["writer.h"],
    visibility = ["//protos:__pkg__"],
)

arbiter_tests(deps = [
    ":writer",
    "//protos:api",
])
