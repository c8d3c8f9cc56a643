load(":cc.bzl", "TEST_COPTS")
load(":precompiled_header.bzl", "precompiled_header")

package(default_visibility = ["//visibility:public"])

exports_files([
    "arbiter.profdata",
    "clang_tidy.sh",
    "install.sh",
    "install_library.sh",
    "install_manual.sh",
])

config_setting(
    name = "standalone",
    define_values = {"standalone": "true"},
)

BASE = [
    "absl/algorithm/container.h",
    "absl/container/btree_map.h",
    "absl/container/btree_set.h",
    "absl/container/flat_hash_map.h",
    "absl/container/flat_hash_set.h",
    "absl/container/inlined_vector.h",
    "absl/functional/any_invocable.h",
    "absl/log/log.h",
    "absl/random/random.h",
    "absl/status/status_macros.h",
    "absl/status/statusor.h",
    "absl/strings/str_format.h",
    "absl/strings/str_join.h",
    "absl/strings/str_split.h",
    "arbiter/v1/service.pb.h",
    "deque",
    "filesystem",
    "google/protobuf/generated_message_reflection.h",
    "google/protobuf/generated_message_tctable_impl.h",
    "google/protobuf/map_field.h",
    "google/protobuf/wire_format.h",
    "google/protobuf/wrappers.pb.h",
    "variant",
]

GRPC = [
    "arbiter/v1/service.grpc.pb.h",
    "grpcpp/grpcpp.h",
    "grpcpp/impl/proto_utils.h",
    "grpcpp/impl/server_callback_handlers.h",
    "grpcpp/support/async_stream.h",
    "grpcpp/support/sync_stream.h",
]

MODEL = [
    "engine/model/event.h",
    "engine/model/state_view.h",
]

TEST = [
    "gmock/gmock.h",
    "gtest/gtest.h",
]

# Whatever uses a precompiled header needs the generated files in it. Depending on this does not let
# a target include them.
cc_library(
    name = "precompiled_inputs",
    deps = ["//protos:api_grpc_headers"],
)

[precompiled_header(
    name = kind + suffix,
    copts = copts,
    headers = BASE + headers + more,
    deps = [":precompiled_inputs"] + deps,
) for kind, headers, deps in [
    ("base", [], []),
    ("grpc", GRPC, []),
    (
        "model",
        MODEL,
        ["//engine/model"],
    ),
] for suffix, more, copts in [
    ("_headers", [], []),
    ("_test_headers", TEST, TEST_COPTS),
]]

cc_library(
    name = "thread_sanitizer",
    srcs = ["thread_sanitizer.cc"],
    visibility = ["//visibility:public"],
    alwayslink = True,
)
