load("//bazel:cc.bzl", "arbiter_library")

arbiter_library(
    name = "serve",
    grpc = True,
    visibility = [
        "//bench:__subpackages__",
        "//cli:__subpackages__",
        "//tests:__subpackages__",
    ],
    deps = [
        "//cli/files",
        "//services/auth/jwt",
        "//services/gateway/core",
        "//services/gateway/edge",
        "//services/history/sql/drivers",
        "//services/recorder",
        "//services/resolver",
        "//services/resolver/edge",
        "//services/runtime",
        "//services/runtime/grpc",
        "//services/runtime/http",
        "//services/runtime/posix",
        "//services/store/redis",
    ],
)
