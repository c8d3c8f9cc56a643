load("//bazel:cc.bzl", "arbiter_binary", "arbiter_library", "arbiter_test")

arbiter_library(
    name = "callers",
    testonly = True,
    srcs = ["callers.cc"],
    hdrs = ["callers.h"],
    hot = True,
    deps = [
        ":deployment",
        "//tests/faults:audit",
    ],
)

arbiter_library(
    name = "deployment",
    testonly = True,
    srcs = ["deployment.cc"],
    hdrs = ["deployment.h"],
    hot = True,
    deps = [
        ":faulty_store",
        "//services/gateway",
        "//services/resolver",
    ],
)

arbiter_library(
    name = "faulty_store",
    testonly = True,
    srcs = ["faulty_store.cc"],
    hdrs = ["faulty_store.h"],
    hot = True,
    deps = [
        ":network",
        "//services/runtime:errors",
        "//services/testing:memory_store",
    ],
)

arbiter_library(
    name = "network",
    testonly = True,
    srcs = ["network.cc"],
    hdrs = ["network.h"],
    hot = True,
    deps = ["//services/testing:manual_executor"],
)

arbiter_binary(
    name = "simulate",
    testonly = True,
    srcs = ["simulate.cc"],
    deps = [":simulation"],
)

arbiter_library(
    name = "simulation",
    testonly = True,
    srcs = ["simulation.cc"],
    hdrs = ["simulation.h"],
    hot = True,
    deps = [
        ":callers",
        "//services/store:records",
        "//tests/faults:audit",
    ],
)

arbiter_test(
    name = "simulation_test",
    size = "medium",
    deps = [":simulation"],
)
