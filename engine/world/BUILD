load("//bazel:cc.bzl", "arbiter_library", "arbiter_test")

arbiter_library(
    name = "command",
    hdrs = ["command.h"],
    visibility = ["//visibility:public"],
    deps = [
        "//engine/pack",
        "//engine/values:time",
        "//engine/values:value",
    ],
)

arbiter_library(
    name = "perform",
    srcs = ["perform.cc"],
    hdrs = ["perform.h"],
    deps = [
        ":command",
        ":spawning",
        "//engine/abilities:activation",
        "//engine/abilities:triggers",
        "//engine/attributes:write_pipeline",
        "//engine/effects:active_effect",
        "//engine/effects:application",
        "//engine/state:holdings",
        "//engine/state:transaction",
        "//engine/text:names",
    ],
)

arbiter_test(
    name = "random_play_test",
    size = "medium",
    deps = [
        "//engine/testing:protos",
        "//engine/testing:test_world",
    ],
)

arbiter_library(
    name = "settle",
    srcs = ["settle.cc"],
    hdrs = ["settle.h"],
    deps = [
        "//engine/abilities:triggers",
        "//engine/attributes:current_value",
        "//engine/effects:active_effect",
        "//engine/state:transaction",
    ],
)

arbiter_library(
    name = "spawning",
    srcs = ["spawning.cc"],
    hdrs = ["spawning.h"],
    deps = [
        ":command",
        "//engine/abilities:activation",
        "//engine/attributes:current_value",
        "//engine/effects:application",
        "//engine/state:holdings",
        "//engine/state:transaction",
        "//engine/text:names",
    ],
)

arbiter_library(
    name = "world",
    srcs = ["world.cc"],
    hdrs = ["world.h"],
    visibility = ["//visibility:public"],
    deps = [
        ":command",
        ":perform",
        ":settle",
        "//engine/abilities:activation",
        "//engine/effects:active_effect",
        "//engine/pack",
        "//engine/state:budget",
        "//engine/state:event",
        "//engine/state:tracer",
        "//engine/state:transaction",
        "//engine/state:world_state",
        "//engine/steps:interpreter",
    ],
)

arbiter_test(
    name = "world_test",
    deps = [
        ":world",
        "//engine/testing:protos",
        "//engine/testing:test_world",
    ],
)
