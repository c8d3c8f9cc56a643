load("//bazel:cc.bzl", "arbiter_library")

genrule(
    name = "embed_zones",
    srcs = ["@environment//:time_zones"],
    outs = ["zones.inc"],
    cmd = "$(location embed_zones.sh) $$(dirname $$(realpath $<)) > $@",
    tools = ["embed_zones.sh"],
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
