load("//bazel:cc.bzl", "arbiter_library", "arbiter_tests")

arbiter_library(
    name = "commands",
    model = True,
    visibility = ["//engine:__subpackages__"],
    deps = [
        "//common",
        "//engine/formula",
        "//engine/model",
        "//engine/render",
        "//engine/rules",
        "//engine/values",
        "//protocol",
        "//protos:api",
    ],
)

arbiter_tests(
    model = True,
    deps = [
        ":commands",
        "//common/testing",
        "//engine/testing",
    ],
)
