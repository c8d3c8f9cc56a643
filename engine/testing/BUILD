load("//bazel:cc.bzl", "arbiter_library")

arbiter_library(
    name = "protos",
    testonly = True,
    hdrs = ["protos.h"],
    visibility = ["//visibility:public"],
    deps = ["@environment//:protobuf"],
)

arbiter_library(
    name = "random_player",
    testonly = True,
    hdrs = ["random_player.h"],
    visibility = ["//visibility:public"],
)

arbiter_library(
    name = "tangled_pack",
    testonly = True,
    hdrs = ["tangled_pack.h"],
    visibility = ["//visibility:public"],
)

arbiter_library(
    name = "test_world",
    testonly = True,
    srcs = ["test_world.cc"],
    hdrs = ["test_world.h"],
    visibility = ["//visibility:public"],
    deps = [
        ":protos",
        "//engine/pack:load",
        "//engine/wire:load",
        "//engine/wire:open_world",
        "//engine/wire:parse_command",
        "//engine/wire:query",
        "//engine/wire:render",
        "//engine/wire:request_id",
        "//engine/wire:save",
        "//engine/world",
        "//protos:event",
        "//protos:stored_state",
    ],
)
