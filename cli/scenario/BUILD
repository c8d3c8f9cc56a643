load("//bazel:cc.bzl", "arbiter_library")

arbiter_library(
    name = "scenario",
    visibility = [
        "//bench:__subpackages__",
        "//cli:__subpackages__",
        "//tests:__subpackages__",
    ],
    deps = [
        "//cli/files",
        "//common",
        "//engine/compiler/pack",
        "//engine/compiler/tables",
        "//engine/compiler/yaml",
        "//engine/host",
        "//protocol",
        "//protos:api",
        "//protos:schema",
    ],
)
