load("//bazel:cc.bzl", "arbiter_library")

arbiter_library(
    name = "local",
    visibility = ["//tests:__subpackages__"],
    deps = [
        "//clients/cpp",
        "//embed",
    ],
)

filegroup(
    name = "files",
    srcs = glob(["local_backend.*"]) + ["//embed:arbiter.h"],
    visibility = ["//clients/cpp:__pkg__"],
)
