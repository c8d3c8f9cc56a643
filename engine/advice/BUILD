load("//bazel:cc.bzl", "arbiter_library", "arbiter_test")

arbiter_library(
    name = "advice",
    srcs = [
        "loops.cc",
        "unused.cc",
        "waits.cc",
    ],
    hdrs = ["advice.h"],
    visibility = ["//cli:__subpackages__"],
    deps = [
        "//engine/document:diagnostics",
        "//engine/pack:written_rules",
        "//engine/text:names",
    ],
)

arbiter_test(
    name = "advice_test",
    deps = [
        ":advice",
        "//engine/pack:load",
    ],
)
