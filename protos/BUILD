load("//bazel:proto.bzl", "arbiter_proto")

package(default_visibility = ["//visibility:public"])

filegroup(
    name = "files",
    srcs = glob(["**/*.proto"]),
)

# The public API.

arbiter_proto(name = "command")

arbiter_proto(name = "forecast")

arbiter_proto(
    name = "outcome",
    imports = ["command"],
)

arbiter_proto(name = "pack_file")

arbiter_proto(
    name = "state",
    imports = ["command"],
)

arbiter_proto(
    name = "event",
    imports = [
        "command",
        "outcome",
        "state",
    ],
)

arbiter_proto(
    name = "service",
    imports = [
        "command",
        "event",
        "forecast",
        "outcome",
        "pack_file",
        "state",
    ],
    service_visibility = [
        "//bench:__pkg__",
        "//clients:__subpackages__",
        "//services/gateway:__subpackages__",
        "//tests:__subpackages__",
    ],
)

# The files that designers write.

arbiter_proto(
    name = "schema_options",
    writers = False,
)

arbiter_proto(
    name = "pack_schema",
    imports = [
        "command",
        "forecast",
        "schema_options",
    ],
    writers = False,
)

arbiter_proto(
    name = "scenario_schema",
    imports = [
        "command",
        "outcome",
        "pack_schema",
        "schema_options",
        "state",
    ],
    writers = False,
)

# What the services store and say to each other.

arbiter_proto(
    name = "stored_state",
    imports = [
        "command",
        "outcome",
    ],
    visibility = [
        "//cli:__subpackages__",
        "//engine:__subpackages__",
        "//services:__subpackages__",
        "//tests:__subpackages__",
    ],
)

arbiter_proto(
    name = "storage",
    imports = [
        "command",
        "event",
        "outcome",
        "pack_file",
        "state",
        "stored_state",
    ],
    visibility = [
        "//cli:__subpackages__",
        "//services:__subpackages__",
        "//tests:__subpackages__",
    ],
)

arbiter_proto(
    name = "resolver",
    imports = [
        "command",
        "forecast",
        "outcome",
        "service",
        "state",
        "storage",
    ],
    service_visibility = [
        "//services:__subpackages__",
        "//tests:__subpackages__",
    ],
    visibility = [
        "//services:__subpackages__",
        "//tests:__subpackages__",
    ],
)
