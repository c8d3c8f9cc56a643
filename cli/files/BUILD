load("//bazel:cc.bzl", "arbiter_library")

USERS = [
    "//cli:__subpackages__",
    "//tests:__subpackages__",
]

arbiter_library(
    name = "pack_source",
    srcs = ["pack_source.cc"],
    hdrs = ["pack_source.h"],
    visibility = USERS,
    deps = [
        ":text_file",
        "//engine/document:diagnostics",
        "//engine/pack:load",
    ],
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
