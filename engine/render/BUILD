load("//bazel:cc.bzl", "arbiter_library")

arbiter_library(
    name = "render",
    model = True,
    visibility = ["//engine:__subpackages__"],
    deps = [
        "//engine/model",
        "//engine/values",
        "//protocol",
        "//protos:api",
    ],
)
