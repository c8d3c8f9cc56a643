load("//bazel:cc.bzl", "arbiter_library")

arbiter_library(
    name = "designer",
    visibility = ["//cli:__subpackages__"],
    deps = [
        "//cli/balance",
        "//cli/codegen",
        "//cli/files",
        "//cli/scenario",
        "//cli/schema",
        "//cli/starter",
        "//common",
        "//engine/compiler/pack",
        "//engine/host",
        "//protocol",
        "//protos:api",
        "//services/runtime",
    ],
)
