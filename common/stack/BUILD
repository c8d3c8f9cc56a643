load("//bazel:cc.bzl", "arbiter_library")

# A library of its own, so that the macros of <windows.h> reach no other source.
arbiter_library(
    name = "stack",
    visibility = ["//visibility:public"],
)
