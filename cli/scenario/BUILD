load("//bazel:cc.bzl", "arbiter_library")

USERS = [
    "//cli:__subpackages__",
    "//tests:__subpackages__",
]

arbiter_library(
    name = "calculator",
    srcs = ["calculator.cc"],
    hdrs = ["calculator.h"],
    deps = [
        ":scenario",
        ":stage",
        "//engine/formula",
        "//engine/formula:compile",
        "//engine/values:refusal",
        "//engine/values:time",
    ],
)

arbiter_library(
    name = "case_runner",
    srcs = ["case_runner.cc"],
    hdrs = ["case_runner.h"],
    visibility = USERS,
    deps = [
        ":expectations",
        ":scenario",
        ":stage",
        ":trace_text",
        ":translator",
    ],
)

arbiter_library(
    name = "distribution",
    srcs = ["distribution.cc"],
    hdrs = ["distribution.h"],
    visibility = USERS,
)

arbiter_library(
    name = "expectations",
    srcs = ["expectations.cc"],
    hdrs = ["expectations.h"],
    deps = [
        ":calculator",
        ":value_text",
        "//engine/text:names",
        "@environment//:protobuf",
    ],
)

arbiter_library(
    name = "junit",
    srcs = ["junit.cc"],
    hdrs = ["junit.h"],
    visibility = USERS,
)

arbiter_library(
    name = "local_stage",
    srcs = ["local_stage.cc"],
    hdrs = ["local_stage.h"],
    visibility = USERS,
    deps = [
        ":stage",
        "//engine/transit:arrival",
        "//engine/transit:departure",
        "//engine/transit:parcel",
        "//engine/upgrade",
        "//engine/wire:authority",
        "//engine/wire:open_world",
        "//engine/wire:query",
        "//engine/wire:render",
        "//engine/world",
    ],
)

arbiter_library(
    name = "remote_stage",
    srcs = ["remote_stage.cc"],
    hdrs = ["remote_stage.h"],
    grpc = True,
    visibility = USERS,
    deps = [
        ":stage",
        "//cli/files:publish",
        "//clients/cpp:client",
    ],
)

arbiter_library(
    name = "scenario",
    srcs = ["scenario.cc"],
    hdrs = ["scenario.h"],
    deps = [
        "//cli/files:pack_source",
        "//cli/files:text_file",
        "//engine/document",
        "//engine/document:schema_reader",
        "//engine/document:source_map",
        "//protos:scenario_schema",
    ],
)

arbiter_library(
    name = "stage",
    hdrs = ["stage.h"],
    deps = [
        "//cli/files:pack_source",
        "//protos:service",
    ],
)

arbiter_library(
    name = "trace_text",
    srcs = ["trace_text.cc"],
    hdrs = ["trace_text.h"],
    visibility = USERS,
    deps = ["//protos:outcome"],
)

arbiter_library(
    name = "translator",
    srcs = ["translator.cc"],
    hdrs = ["translator.h"],
    deps = [
        ":calculator",
        "//engine/text:spelling",
        "@environment//:protobuf",
    ],
)

arbiter_library(
    name = "value_text",
    srcs = ["value_text.cc"],
    hdrs = ["value_text.h"],
    visibility = USERS,
    deps = [
        "//engine/document:schema_reader",
        "//engine/text:names",
        "//protos:command",
    ],
)
