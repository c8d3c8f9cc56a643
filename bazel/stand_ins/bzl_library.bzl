"""The part of bazel_skylib that Bazel's built-in packages load."""

def bzl_library(name, srcs = [], **_kwargs):
    native.filegroup(name = name, srcs = srcs)
