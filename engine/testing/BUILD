load("//bazel:cc.bzl", "arbiter_library")

arbiter_library(
    name = "testing",
    testonly = True,
    exclude = ["bare_world.*"],
    model = True,
    visibility = [
        "//engine:__subpackages__",
        "//services:__subpackages__",
        "//tests:__subpackages__",
    ],
    deps = [
        "//common/testing",
        "//engine/commands",
        "//engine/compiler/pack",
        "//engine/render",
        "//engine/rules",
        "//engine/storage",
        "//engine/values",
        "//protocol",
        "//protos:api",
        "//protos:internal",
    ],
)

arbiter_library(
    name = "bare_world",
    srcs = ["bare_world.cc"],
    hdrs = ["bare_world.h"],
    model = True,
    visibility = ["//bench:__subpackages__"],
    deps = [
        "//engine/commands",
        "//engine/rules",
        "//protocol",
        "//protos:api",
    ],
)
