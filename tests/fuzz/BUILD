load("//bazel:cc.bzl", "arbiter_binary", "arbiter_library", "arbiter_tests")

arbiter_library(
    name = "fuzz",
    testonly = True,
    exclude = ["fuzzer.cc"],
    deps = [
        "//common/testing",
        "//embed/testing",
        "//engine/host",
        "//engine/testing",
        "//protos:api",
        "//protos:internal",
        "//protos/writer",
        "//services/runtime",
        "//tests/faults",
        "//tests/simulation",
    ],
)

arbiter_binary(
    name = "fuzzer",
    testonly = True,
    srcs = ["fuzzer.cc"],
    linkopts = ["-fsanitize=fuzzer"],
    tags = ["manual"],
    deps = [":fuzz"],
)

arbiter_tests(
    deps = [":fuzz"],
)
