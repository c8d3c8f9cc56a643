load("//bazel:cc.bzl", "arbiter_binary")

# What the CMake project builds as `arbiter`.
arbiter_binary(
    name = "main",
    deps = [
        "//cli/designer",
        "//services/runtime",
    ],
)
