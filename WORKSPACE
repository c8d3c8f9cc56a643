workspace(name = "arbiter")

load("//bazel:environment.bzl", "environment")

# Bazel downloads nothing: compilers and libraries come from the environments that ./dev installs.
environment(name = "environment")

register_toolchains("@environment//:toolchain")

# Bazel's built-in rules load a few names from these repositories, which it would otherwise fetch.
[local_repository(
    name = name,
    path = "bazel/stand_ins",
) for name in [
    "bazel_skylib",
    "rules_cc",
    "rules_python",
]]
