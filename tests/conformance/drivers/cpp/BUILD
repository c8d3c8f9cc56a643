load("//bazel:cc.bzl", "arbiter_binary")

arbiter_binary(
    name = "driver",
    testonly = True,
    deps = [
        "//clients/cpp",
        "//clients/cpp/local",
        "//clients/cpp/websocket",
    ],
)
