load("//bazel:cc.bzl", "arbiter_library", "arbiter_tests")

arbiter_library(
    name = "files",
    visibility = [
        "//bench:__subpackages__",
        "//cli:__subpackages__",
        "//tests:__subpackages__",
    ],
    deps = [
        "//common",
        "//engine/compiler/advice",
        "//engine/compiler/pack",
        "//engine/compiler/tables",
        "//engine/compiler/unreal",
        "//engine/compiler/yaml",
        "@environment//:icu",
        "@environment//:xml",
        "@environment//:zip",
    ],
)

arbiter_tests(
    deps = [
        ":files",
        "//engine/compiler/report",
    ],
)
