load("//bazel:cc.bzl", "arbiter_library", "arbiter_tests")

arbiter_library(
    name = "load",
    grpc = True,
    visibility = [
        "//bench:__subpackages__",
        "//cli:__subpackages__",
        "//tests:__subpackages__",
    ],
    deps = [
        "//clients/cpp",
        "//services/runtime",
    ],
)

arbiter_tests(
    deps = [":load"],
)
