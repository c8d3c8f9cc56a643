load("//bazel:cc.bzl", "arbiter_library")

# The bytes of the schemas' descriptors, as C++ string literals.
genrule(
    name = "descriptor_set",
    srcs = ["//protos:schema.binpb"],
    outs = ["descriptor_set.inc"],
    cmd = "$(location //common/embed) bytes $< $@",
    tools = ["//common/embed"],
)

arbiter_library(
    name = "schema",
    srcs = [
        "descriptor_set.inc",
        "json_schema.cc",
    ],
    hdrs = ["json_schema.h"],
    # jwt-cpp sets this, and one program must not have picojson in two forms.
    local_defines = ["PICOJSON_USE_INT64"],
    visibility = ["//cli:__subpackages__"],
    deps = [
        "//common",
        "//engine/compiler/yaml",
        "//protos:schema",
    ],
)
