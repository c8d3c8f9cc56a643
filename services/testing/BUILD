load("//bazel:cc.bzl", "arbiter_library")

arbiter_library(
    name = "testing",
    testonly = True,
    hot = True,
    visibility = [
        "//services:__subpackages__",
        "//tests:__subpackages__",
    ],
    deps = [
        "//protos:internal",
        "//protos/writer",
        "//services/gateway/core",
        "//services/runtime",
        "//services/runtime/posix",
        "//services/store",
        "//services/store/memory",
    ],
)
