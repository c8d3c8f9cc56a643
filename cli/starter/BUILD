load("//bazel:cc.bzl", "arbiter_library")

arbiter_library(
    name = "starter",
    visibility = [
        "//bench:__subpackages__",
        "//cli:__subpackages__",
        "//tests:__subpackages__",
    ],
    deps = [
        "//cli/files",
        "//engine/compiler/pack",
        "@environment//:yaml",
    ],
)
