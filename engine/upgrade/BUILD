load("//bazel:cc.bzl", "arbiter_library", "arbiter_tests")

arbiter_library(
    name = "upgrade",
    model = True,
    visibility = ["//engine:__subpackages__"],
    deps = [
        "//common",
        "//engine/model",
        "//engine/render",
        "//engine/rules",
        "//engine/storage",
        "//engine/values",
        "//protos:api",
        "//protos:internal",
    ],
)

arbiter_tests(
    model = True,
    deps = [
        ":upgrade",
        "//common/testing",
        "//engine/compiler/pack",
        "//engine/storage",
        "//engine/testing",
        "//protocol",
    ],
)
