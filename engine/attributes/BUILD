load("//bazel:cc.bzl", "arbiter_library", "arbiter_test")

arbiter_library(
    name = "aggregator",
    srcs = ["aggregator.cc"],
    hdrs = ["aggregator.h"],
    visibility = ["//engine:__subpackages__"],
    deps = ["//engine/pack"],
)

arbiter_test(
    name = "aggregator_test",
    deps = [":aggregator"],
)

arbiter_library(
    name = "current_value",
    srcs = ["current_value.cc"],
    hdrs = ["current_value.h"],
    visibility = ["//engine:__subpackages__"],
    deps = [
        ":aggregator",
        "//engine/state:transaction",
    ],
)

arbiter_library(
    name = "write_pipeline",
    srcs = ["write_pipeline.cc"],
    hdrs = ["write_pipeline.h"],
    visibility = ["//engine:__subpackages__"],
    deps = [
        ":aggregator",
        ":current_value",
        "//engine/state:tracer",
        "//engine/state:transaction",
    ],
)
