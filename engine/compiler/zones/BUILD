load("//bazel:cc.bzl", "arbiter_library")

genrule(
    name = "embed_zones",
    srcs = ["@environment//:time_zones"],
    outs = ["zones.inc"],
    cmd = "$(location //common/embed) zones $< $@",
    tools = ["//common/embed"],
)

cc_library(
    name = "zone_files",
    textual_hdrs = ["zones.inc"],
)

arbiter_library(
    name = "zones",
    visibility = ["//engine/compiler:__subpackages__"],
    deps = [":zone_files"],
)
