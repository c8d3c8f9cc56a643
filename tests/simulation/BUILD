load("//bazel:cc.bzl", "arbiter_binary", "arbiter_library", "arbiter_tests")

arbiter_library(
    name = "simulation",
    testonly = True,
    exclude = ["simulate.cc"],
    hot = True,
    deps = [
        "//engine/host",
        "//protocol",
        "//services/gateway/calls",
        "//services/resolver",
        "//services/testing",
        "//tests/faults",
    ],
)

arbiter_binary(
    name = "simulate",
    testonly = True,
    srcs = ["simulate.cc"],
    deps = [":simulation"],
)

arbiter_tests(
    deps = [":simulation"],
)
