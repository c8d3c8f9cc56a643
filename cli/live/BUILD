load("//bazel:cc.bzl", "arbiter_library")

arbiter_library(
    name = "live",
    grpc = True,
    visibility = [
        "//bench:__subpackages__",
        "//cli:__subpackages__",
        "//tests:__subpackages__",
    ],
    deps = [
        "//cli/files",
        "//cli/scenario",
        "//clients/cpp",
        "//common",
        "//engine/compiler/report",
        "//engine/host",
        "//protocol",
        "//protos:api",
        "//services/runtime",
    ],
)
