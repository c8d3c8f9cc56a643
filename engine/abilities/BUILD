load("//bazel:cc.bzl", "arbiter_library")

arbiter_library(
    name = "activation",
    srcs = ["activation.cc"],
    hdrs = ["activation.h"],
    visibility = ["//engine:__subpackages__"],
    deps = [
        ":commit",
        "//engine/state:holdings",
        "//engine/state:transaction",
        "//engine/text:names",
    ],
)

arbiter_library(
    name = "commit",
    srcs = ["commit.cc"],
    hdrs = ["commit.h"],
    visibility = ["//engine:__subpackages__"],
    deps = [
        "//engine/attributes:aggregator",
        "//engine/attributes:current_value",
        "//engine/attributes:write_pipeline",
        "//engine/effects:application",
        "//engine/state:transaction",
    ],
)

arbiter_library(
    name = "triggers",
    srcs = ["triggers.cc"],
    hdrs = ["triggers.h"],
    visibility = ["//engine:__subpackages__"],
    deps = [
        ":activation",
        "//engine/state:transaction",
    ],
)
