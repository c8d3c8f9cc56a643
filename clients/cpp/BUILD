load("//bazel:cc.bzl", "arbiter_library")

arbiter_library(
    name = "cpp",
    grpc = True,
    visibility = [
        "//bench:__subpackages__",
        "//cli:__subpackages__",
        "//clients/cpp:__subpackages__",
        "//examples:__subpackages__",
        "//tests:__subpackages__",
    ],
    deps = [
        "//protocol",
        "//protos:api",
        "//protos:api_grpc",
    ],
)

filegroup(
    name = "files",
    srcs = glob([
        "*.cc",
        "*.h",
    ]) + [
        "ArbiterConfig.cmake",
        "CMakeLists.txt",
        "//clients/cpp/local:files",
        "//clients/cpp/websocket:files",
    ],
    visibility = ["//tests:__subpackages__"],
)
