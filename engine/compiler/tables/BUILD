load("//bazel:cc.bzl", "arbiter_library")

arbiter_library(
    name = "tables",
    visibility = [
        "//cli:__subpackages__",
        "//engine/compiler:__subpackages__",
    ],
    deps = [
        "//common",
        "//engine/compiler/unreal",
        "//engine/compiler/yaml",
        "//engine/formula",
        "//engine/values",
        "//protos:api",
        "//protos:schema",
    ],
)
