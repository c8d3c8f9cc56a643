load("//bazel:cc.bzl", "arbiter_library")

arbiter_library(
    name = "active_effect",
    srcs = ["active_effect.cc"],
    hdrs = ["active_effect.h"],
    visibility = ["//engine:__subpackages__"],
    deps = [
        ":execution",
        ":spec",
        "//engine/attributes:current_value",
        "//engine/state:holdings",
        "//engine/state:transaction",
    ],
)

arbiter_library(
    name = "application",
    srcs = ["application.cc"],
    hdrs = ["application.h"],
    visibility = ["//engine:__subpackages__"],
    deps = [
        ":active_effect",
        ":execution",
        ":spec",
        "//engine/state:transaction",
    ],
)

arbiter_library(
    name = "execution",
    srcs = ["execution.cc"],
    hdrs = ["execution.h"],
    deps = [
        ":spec",
        "//engine/attributes:write_pipeline",
        "//engine/state:transaction",
    ],
)

arbiter_library(
    name = "spec",
    srcs = ["spec.cc"],
    hdrs = ["spec.h"],
    deps = [
        "//engine/attributes:aggregator",
        "//engine/state:transaction",
    ],
)
