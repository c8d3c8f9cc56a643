load("//bazel:cc.bzl", "arbiter_library", "arbiter_tests")

arbiter_library(
    name = "transit",
    model = True,
    visibility = ["//engine:__subpackages__"],
    deps = [
        "//common",
        "//engine/commands",
        "//engine/model",
        "//engine/render",
        "//engine/rules",
        "//engine/storage",
        "//engine/upgrade",
        "//protocol",
        "//protos:api",
        "//protos:internal",
    ],
)

arbiter_tests(
    model = True,
    deps = [
        ":transit",
        "//common/testing",
        "//engine/testing",
        "//protocol",
    ],
)
