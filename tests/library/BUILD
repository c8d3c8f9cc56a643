load("@environment//:found.bzl", "FOLDERS")
load("//bazel:cc.bzl", "arbiter_library", "arbiter_tests")

arbiter_library(
    name = "library",
    testonly = True,
    grpc = True,
    deps = [
        "//clients/cpp",
        "//protos:api_grpc",
    ],
)

arbiter_tests(
    data = [
        "//cli:arbiter",
        "//embed:install_files",
        "//examples/arena:files",
        "//examples/cards:files",
        "//examples/cookbook:files",
        "//examples/duel:files",
        "//examples/embedded:files",
        "//examples/loot:files",
        "//examples/patch:files",
        "//examples/realm:files",
        "//examples/shooter:files",
        "//examples/smoke:files",
        "//examples/text3d:files",
        "//examples/web_arena/pack:files",
        "//tests:scenarios",
    ],
    env = FOLDERS,
    grpc = True,
    deps = [
        ":library",
        "//cli/live",
        "//cli/scenario",
        "//clients/cpp/local",
        "//clients/cpp/websocket",
        "//common/testing",
        "//embed/testing",
        "//tests/harness",
    ],
)
