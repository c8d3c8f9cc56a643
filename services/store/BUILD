load("@environment//:found.bzl", "FOLDERS")
load("//bazel:cc.bzl", "arbiter_library", "arbiter_tests")

arbiter_library(
    name = "store",
    visibility = [
        "//bench:__subpackages__",
        "//cli:__subpackages__",
        "//embed:__subpackages__",
        "//services:__subpackages__",
        "//tests:__subpackages__",
    ],
    deps = [
        "//engine/host",
        "//protos:api",
        "//services/runtime",
    ],
)

arbiter_tests(
    env = FOLDERS,
    deps = [
        "//services/store/memory",
        "//services/testing",
        "//tests/harness",
    ],
)
