load("//bazel:cc.bzl", "arbiter_library", "arbiter_tests")

arbiter_library(
    name = "advice",
    visibility = ["//cli:__subpackages__"],
    deps = [
        "//common",
        "//engine/compiler/pack",
        "//engine/compiler/tables",
        "//engine/compiler/yaml",
    ],
)

arbiter_tests(
    deps = [
        ":advice",
        "//engine/compiler/pack",
    ],
)
