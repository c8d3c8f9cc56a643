load("//bazel:proto.bzl", "arbiter_protos", "protoc")

API = glob(["arbiter/v1/*.proto"])

SCHEMAS = glob(["arbiter/schema/*.proto"])

filegroup(
    name = "files",
    srcs = glob(["**/*.proto"]),
    visibility = ["//visibility:public"],
)

# The public API.
arbiter_protos(
    name = "api",
    srcs = API,
    service = "arbiter/v1/service.proto",
    visibility = ["//visibility:public"],
)

protoc(
    name = "scenario_commands",
    srcs = ["arbiter/schema/scenario_schema.proto"],
    outs = ["arbiter/schema/scenario_commands.proto"],
    imports = API + SCHEMAS,
    plugins = ["//protos/generators:scenario_commands"],
)

# The files that designers write.
arbiter_protos(
    name = "schema",
    srcs = SCHEMAS + ["arbiter/schema/scenario_commands.proto"],
    imports = API,
    visibility = [
        "//cli:__subpackages__",
        "//engine/compiler:__subpackages__",
        "//tests:__subpackages__",
    ],
    writers = False,
    deps = [":api"],
)

# The same with their comments, for the JSON Schemas.
protoc(
    name = "schema_descriptors",
    srcs = ["arbiter/schema/scenario_commands.proto"],
    outs = ["schema.binpb"],
    flags = [
        "--descriptor_set_out={out}/schema.binpb",
        "--include_imports",
        "--include_source_info",
        "--retain_options",
    ],
    imports = API + SCHEMAS,
    visibility = ["//cli/schema:__pkg__"],
)

# What is stored, and what a gateway asks of a resolver and a resolver of its host.
arbiter_protos(
    name = "internal",
    srcs = glob(["arbiter/internal/*.proto"]),
    imports = API,
    service = "arbiter/internal/resolver.proto",
    visibility = [
        "//cli:__subpackages__",
        "//embed:__subpackages__",
        "//engine:__subpackages__",
        "//services:__subpackages__",
        "//tests:__subpackages__",
    ],
    deps = [":api"],
)
