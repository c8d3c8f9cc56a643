load("@environment//:found.bzl", "FOLDERS")
load("//bazel:cc.bzl", "arbiter_tests")

filegroup(
    name = "scenarios",
    srcs = glob(["scenarios/**"]),
    visibility = ["//tests:__subpackages__"],
)

arbiter_tests(
    data = [
        "//:CHANGELOG.md",
        "//:LICENSE",
        "//:README.md",
        "//bazel:install.sh",
        "//bazel:install_manual.sh",
        "//cli:arbiter",
        "//docs:files",
        "//examples/arena:demo",
        "//examples/arena:files",
        "//examples/cards:files",
        "//examples/cookbook:files",
        "//examples/duel:files",
        "//examples/loot:files",
        "//examples/patch:files",
        "//examples/realm:files",
        "//examples/shooter:files",
        "//examples/smoke:files",
        "//examples/text3d:files",
        "//protos:files",
    ] + glob([
        "dumps/**",
        "exports/*",
        "scenarios/**",
    ]),
    env = FOLDERS,
    grpc = True,
    deps = [
        "//cli/scenario",
        "//clients/cpp",
        "//common/testing",
        "//embed/testing",
        "//engine/host",
        "//engine/testing",
        "//protocol",
        "//protos:internal_grpc",
        "//services/auth",
        "//services/auth/jwt",
        "//services/history/sql",
        "//services/runtime",
        "//services/runtime/posix",
        "//services/store",
        "//services/testing",
        "//tests/harness",
        "//tests/ops",
        "@environment//:openssl",
    ],
)
