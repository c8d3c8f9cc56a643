load("//bazel:cc.bzl", "arbiter_binary", "arbiter_library", "arbiter_tests")

arbiter_library(
    name = "fuzz",
    testonly = True,
    exclude = ["*_fuzzer.cc"],
    model = True,
    deps = [
        "//common/testing",
        "//engine/commands",
        "//engine/compiler/pack",
        "//engine/formula",
        "//engine/testing",
    ],
)

arbiter_binary(
    name = "formula_fuzzer",
    testonly = True,
    srcs = ["formula_fuzzer.cc"],
    linkopts = ["-fsanitize=fuzzer"],
    tags = ["manual"],
    deps = [":fuzz"],
)

arbiter_binary(
    name = "pack_fuzzer",
    testonly = True,
    srcs = ["pack_fuzzer.cc"],
    linkopts = ["-fsanitize=fuzzer"],
    tags = ["manual"],
    deps = [":fuzz"],
)

arbiter_tests(
    data = glob(["seeds/**"]),
    deps = [":fuzz"],
)
