load("//bazel:cc.bzl", "arbiter_library")

arbiter_library(
    name = "actions",
    srcs = ["actions.cc"],
    hdrs = ["actions.h"],
    deps = [
        "//engine/abilities:triggers",
        "//engine/attributes:write_pipeline",
        "//engine/effects:active_effect",
        "//engine/effects:application",
        "//engine/pack:program",
        "//engine/state:transaction",
    ],
)

arbiter_library(
    name = "interpreter",
    srcs = ["interpreter.cc"],
    hdrs = ["interpreter.h"],
    visibility = ["//engine:__subpackages__"],
    deps = [
        ":actions",
        "//engine/abilities:activation",
        "//engine/abilities:commit",
        "//engine/pack:program",
        "//engine/state:transaction",
    ],
)
