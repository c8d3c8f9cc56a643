load("//bazel:cc.bzl", "arbiter_library")

USERS = [
    "//cli:__subpackages__",
    "//tests:__subpackages__",
]

arbiter_library(
    name = "binary_file",
    srcs = ["binary_file.cc"],
    hdrs = ["binary_file.h"],
    visibility = USERS,
)

arbiter_library(
    name = "pack_diff",
    srcs = ["pack_diff.cc"],
    hdrs = ["pack_diff.h"],
    visibility = USERS,
    deps = [
        "//engine/document",
        "//engine/pack:load",
        "//engine/upgrade:findings",
        "//engine/upgrade:run_layout",
    ],
)

arbiter_library(
    name = "pack_source",
    srcs = ["pack_source.cc"],
    hdrs = ["pack_source.h"],
    visibility = USERS,
    deps = [
        ":text_file",
        ":walk",
        "//engine/advice",
        "//engine/document:diagnostics",
        "//engine/pack:load",
        "//engine/unreal:tag_file",
    ],
)

arbiter_library(
    name = "pack_watch",
    srcs = ["pack_watch.cc"],
    hdrs = ["pack_watch.h"],
    visibility = USERS,
    deps = [":pack_source"],
)

arbiter_library(
    name = "publish",
    srcs = ["publish.cc"],
    hdrs = ["publish.h"],
    grpc = True,
    visibility = USERS,
    deps = [
        ":pack_source",
        "//clients/cpp:client",
    ],
)

arbiter_library(
    name = "text_file",
    srcs = ["text_file.cc"],
    hdrs = ["text_file.h"],
    visibility = USERS,
    deps = [
        "//engine/pack:load",
        "//engine/text:lines",
        "@environment//:icu",
    ],
)

arbiter_library(
    name = "walk",
    srcs = ["walk.cc"],
    hdrs = ["walk.h"],
    visibility = USERS,
)
