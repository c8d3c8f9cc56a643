load("//bazel:cc.bzl", "arbiter_library", "arbiter_tests")

arbiter_library(
    name = "unreal",
    visibility = [
        "//cli:__subpackages__",
        "//engine/compiler:__subpackages__",
    ],
    deps = [
        "//common",
        "//engine/compiler/yaml",
        "//engine/formula",
    ],
)

arbiter_tests(
    deps = [":unreal"],
)
