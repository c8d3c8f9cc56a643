load("//bazel:cc.bzl", "arbiter_library")

USERS = [
    "//cli:__subpackages__",
    "//services:__subpackages__",
    "//tests:__subpackages__",
]

arbiter_library(
    name = "tokens",
    srcs = ["tokens.cc"],
    hdrs = ["tokens.h"],
    visibility = USERS,
    deps = ["@environment//:openssl"],
)
