load("//bazel:cc.bzl", "arbiter_library")

arbiter_library(
    name = "budget",
    srcs = ["budget.cc"],
    hdrs = ["budget.h"],
    visibility = ["//visibility:public"],
    deps = ["//engine/values:refusal"],
)

arbiter_library(
    name = "entity",
    hdrs = ["entity.h"],
    deps = [
        "//engine/pack",
        "//engine/values:ids",
        "//engine/values:refusal",
        "//engine/values:time",
        "//engine/values:value",
    ],
)

arbiter_library(
    name = "event",
    hdrs = ["event.h"],
    visibility = ["//visibility:public"],
    deps = [":entity"],
)

arbiter_library(
    name = "holdings",
    srcs = ["holdings.cc"],
    hdrs = ["holdings.h"],
    visibility = ["//visibility:public"],
    deps = [":transaction"],
)

arbiter_library(
    name = "state_view",
    srcs = ["state_view.cc"],
    hdrs = ["state_view.h"],
    visibility = ["//visibility:public"],
    deps = [
        ":budget",
        ":world_state",
        "//engine/formula:evaluate",
    ],
)

arbiter_library(
    name = "tracer",
    hdrs = ["tracer.h"],
    visibility = ["//visibility:public"],
    deps = [
        ":entity",
        "//engine/pack",
    ],
)

arbiter_library(
    name = "transaction",
    hdrs = ["transaction.h"],
    visibility = ["//visibility:public"],
    deps = [
        ":budget",
        ":event",
        ":state_view",
        ":tracer",
        ":world_state",
        "//engine/formula:evaluate",
    ],
)

arbiter_library(
    name = "world_state",
    srcs = ["world_state.cc"],
    hdrs = ["world_state.h"],
    visibility = ["//visibility:public"],
    deps = [
        ":entity",
        "//engine/pack",
    ],
)
