load("//bazel:cc.bzl", "arbiter_library")

arbiter_library(
    name = "host",
    hdrs = [
        "archive_file.h",
        "compatibility.h",
        "host.h",
        "options.h",
        "records.h",
        "replay.h",
        "turn.h",
        "turn_result.h",
    ],
    model = True,
    visibility = ["//visibility:public"],
    deps = [
        "//common",
        "//engine/commands",
        "//engine/compiler/pack",
        "//engine/forecast",
        "//engine/model",
        "//engine/render",
        "//engine/rules",
        "//engine/storage",
        "//engine/transit",
        "//engine/upgrade",
        "//protocol",
        "//protos:api",
        "//protos:internal",
    ],
)
