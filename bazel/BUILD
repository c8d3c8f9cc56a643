load(":cc.bzl", "TEST_COPTS")
load(":precompiled_header.bzl", "precompiled_header")

package(default_visibility = ["//visibility:public"])

exports_files(["install.sh"])

config_setting(
    name = "no_pch",
    define_values = {"pch": "off"},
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
    "grpcpp/grpcpp.h",
    "grpcpp/impl/proto_utils.h",
    "grpcpp/impl/server_callback_handlers.h",
    "grpcpp/support/async_stream.h",
    "grpcpp/support/sync_stream.h",
]

TEST = [
    "gmock/gmock.h",
    "gtest/gtest.h",
]

precompiled_header(
    name = "base_headers",
    headers = BASE,
)

precompiled_header(
    name = "grpc_headers",
    headers = BASE + GRPC,
)

precompiled_header(
    name = "base_test_headers",
    copts = TEST_COPTS,
    headers = BASE + TEST,
)

precompiled_header(
    name = "grpc_test_headers",
    copts = TEST_COPTS,
    headers = BASE + GRPC + TEST,
)

cc_library(
    name = "thread_sanitizer",
    srcs = ["thread_sanitizer.cc"],
    visibility = ["//visibility:public"],
    alwayslink = True,
)
