load("@environment//:found.bzl", "FOLDERS")
load("//bazel:cc.bzl", "arbiter_library", "arbiter_tests")

arbiter_library(
    name = "ops",
    testonly = True,
    visibility = ["//tests:__subpackages__"],
    deps = [
        "//services/auth",
        "//services/auth/jwt",
        "//services/runtime",
        "//services/runtime/posix",
        "//tests/harness",
        "@environment//:yaml",
    ],
)

arbiter_tests(
    data = [
        "alert_cases.yaml",
        "//:CHANGELOG.md",
        "//:LICENSE",
        "//:README.md",
        "//bazel:install.sh",
        "//bazel:install_manual.sh",
        "//cli:arbiter",
        "//deploy:files",
        "//docs:files",
        "//examples/arena:demo",
        "//examples/arena:files",
        "//examples/smoke:files",
        "//helm:files",
        "//protos:files",
    ],
    env = FOLDERS,
    grpc = True,
    deps = [
        ":ops",
        "//services/runtime",
        "//services/runtime/posix",
        "//services/testing",
        "//tests/harness",
        "@environment//:yaml",
    ],
)
