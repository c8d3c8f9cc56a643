load("//bazel:cc.bzl", "arbiter_library", "arbiter_test")

arbiter_library(
    name = "arrival",
    srcs = ["arrival.cc"],
    hdrs = ["arrival.h"],
    visibility = ["//visibility:public"],
    deps = [
        ":lost_time",
        "//engine/effects:active_effect",
        "//engine/effects:influence",
        "//engine/entities:experience",
        "//engine/entities:placement",
        "//engine/entities:spawning",
        "//engine/wire:load",
        "//engine/wire:walk",
        "//engine/world",
        "//protos:stored_state",
    ],
)

arbiter_test(
    name = "arrival_test",
    size = "medium",
    deps = [
        ":arrival",
        ":departure",
        "//clients/cpp:entity_events",
        "//engine/testing:protos",
        "//engine/testing:random_player",
        "//engine/testing:tangled_pack",
        "//engine/testing:test_world",
    ],
)

arbiter_library(
    name = "departure",
    srcs = ["departure.cc"],
    hdrs = ["departure.h"],
    visibility = ["//visibility:public"],
    deps = [
        "//engine/abilities:queue",
        "//engine/abilities:run",
        "//engine/effects:active_effect",
        "//engine/entities:ability_sets",
        "//engine/entities:spawning",
        "//engine/state:readings",
        "//engine/state:references",
        "//engine/text:names",
        "//engine/wire:save",
        "//engine/world",
        "//engine/world:chores",
        "//protos:stored_state",
    ],
)

arbiter_library(
    name = "lost_time",
    srcs = ["lost_time.cc"],
    hdrs = ["lost_time.h"],
    deps = [
        "//engine/entities:placement",
        "//engine/state:transaction",
        "//engine/world",
    ],
)

arbiter_library(
    name = "parcel",
    srcs = ["parcel.cc"],
    hdrs = ["parcel.h"],
    visibility = ["//visibility:public"],
    deps = [
        "//engine/upgrade",
        "//engine/wire:field_reader",
        "//engine/wire:load",
        "//engine/wire:render",
        "//engine/wire:save",
        "//engine/world",
        "//protos:command",
        "//protos:stored_state",
    ],
)
