load("//bazel:cc.bzl", "arbiter_library")

arbiter_library(
    name = "report",
    visibility = [
        "//cli:__subpackages__",
        "//services:__subpackages__",
    ],
    deps = [
        "//engine/compiler/pack",
        "//engine/compiler/tables",
        "//engine/compiler/yaml",
        "//protos:api",
    ],
)
