load("@environment//:found.bzl", "FOLDERS")
load("//bazel:cc.bzl", "arbiter_library", "arbiter_tests")

arbiter_library(
    name = "clients",
    testonly = True,
    grpc = True,
    deps = [
        "//clients/cpp",
        "//services/runtime",
        "//services/runtime/posix",
        "//tests/harness",
    ],
)

arbiter_tests(
    data = [
        "//cli:arbiter",
        "//clients/cpp:files",
        "//docs:files",
        "//embed:install_files",
        "//examples/duel:files",
        "//examples/loot:files",
        "//examples/realm:files",
        "//examples/text3d:files",
        "//protocol:files",
        "//protos:files",
        "//tests/conformance/names:files",
    ],
    env = FOLDERS,
    grpc = True,
    deps = [
        ":clients",
        "//clients/cpp",
        "//clients/cpp/websocket",
        "//tests/harness",
    ],
)
