load("@environment//:found.bzl", "BUILD_ENV")
load("//bazel:cc.bzl", "arbiter_library")

# The bytes of the schemas' descriptors, with their comments, as a C++ list.
genrule(
    name = "descriptor_set",
    srcs = ["//protos:files"],
    outs = ["descriptor_set.inc"],
    cmd = BUILD_ENV + "/bin/protoc --proto_path=protos --include_imports --include_source_info --retain_options " +
          "--descriptor_set_out=/dev/stdout protos/arbiter/v1/scenario_schema.proto | " +
          "od -An -v -tu1 | sed -E 's/[0-9]+/&,/g' >$@",
)

arbiter_library(
    name = "json_schema",
    srcs = [
        "descriptor_set.inc",
        "json_schema.cc",
    ],
    hdrs = ["json_schema.h"],
    # jwt-cpp sets this, and one program must not have picojson in two forms.
    local_defines = ["PICOJSON_USE_INT64"],
    visibility = ["//cli:__subpackages__"],
    deps = [
        "//engine/document:schema_reader",
        "//protos:schema_options",
        "@environment//:protobuf",
    ],
)
