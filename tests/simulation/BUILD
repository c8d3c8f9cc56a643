load("//bazel:cc.bzl", "arbiter_binary", "arbiter_library", "arbiter_tests")

arbiter_library(
    name = "simulation",
    testonly = True,
    exclude = ["simulate.cc"],
    hot = True,
    visibility = ["//tests/fuzz:__pkg__"],
    deps = [
        "//engine/host",
        "//protocol",
        "//services/auth",
        "//services/auth/jwt",
        "//services/gateway/calls",
        "//services/gateway/edge",
        "//services/gateway/session",
        "//services/history",
        "//services/history/sql",
        "//services/history/sql/drivers",
        "//services/recorder",
        "//services/resolver",
        "//services/store/memory",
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
