load("//bazel:cc.bzl", "arbiter_library")

arbiter_library(
    name = "files",
    grpc = True,
    visibility = [
        "//bench:__subpackages__",
        "//cli:__subpackages__",
        "//tests:__subpackages__",
    ],
    deps = [
        "//clients/cpp",
        "//common",
        "//engine/compiler/advice",
        "//engine/compiler/pack",
        "//engine/compiler/unreal",
        "//engine/compiler/yaml",
        "@environment//:icu",
    ],
)
