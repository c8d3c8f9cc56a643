load("//bazel:cc.bzl", "arbiter_library")

arbiter_library(
    name = "storage",
    model = True,
    visibility = ["//engine:__subpackages__"],
    deps = [
        "//common",
        "//engine/model",
        "//engine/render",
        "//engine/rules",
        "//protocol",
        "//protos:internal",
    ],
)
