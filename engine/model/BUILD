load("//bazel:cc.bzl", "arbiter_library", "arbiter_tests")

arbiter_library(
    name = "model",
    visibility = [
        "//bazel:__pkg__",
        "//engine:__subpackages__",
    ],
    deps = [
        "//common",
        "//common/stack",
        "//engine/formula",
        "//engine/values",
        "//protos:api",
    ],
)

arbiter_tests(
    deps = [":model"],
)
