load("//bazel:cc.bzl", "arbiter_library")

arbiter_library(
    name = "protocol",
    visibility = ["//visibility:public"],
    deps = [
        "//common",
        "//protos:api",
    ],
)

# For the C++ client's own build.
filegroup(
    name = "files",
    srcs = glob([
        "compact_events.*",
        "entity_events.*",
    ]),
    visibility = ["//tests:__subpackages__"],
)
