load("@environment//:found.bzl", "FOLDERS")
load("//bazel:cc.bzl", "arbiter_library", "arbiter_tests")

arbiter_library(
    name = "history",
    visibility = [
        "//bench:__subpackages__",
        "//cli:__subpackages__",
        "//embed:__subpackages__",
        "//services:__subpackages__",
        "//tests:__subpackages__",
    ],
    deps = [
        "//common",
        "//engine/host",
        "//protocol",
        "//protos:api",
        "//protos:internal",
        "//services/history/sql",
        "//services/runtime",
        "//services/store",
    ],
)

arbiter_tests(
    env = FOLDERS,
    deps = [
        ":history",
        "//common/testing",
        "//services/history/sql",
        "//services/history/sql/drivers",
        "//services/testing",
        "//tests/harness",
    ],
)
