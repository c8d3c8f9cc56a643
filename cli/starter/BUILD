load("//bazel:cc.bzl", "arbiter_library")

package(default_visibility = ["//cli:__subpackages__"])

arbiter_library(
    name = "starter",
    srcs = ["starter.cc"],
    hdrs = ["starter.h"],
    deps = [
        ":yaml_text",
        "//engine/pack",
    ],
)

arbiter_library(
    name = "unreal_project",
    srcs = ["unreal_project.cc"],
    hdrs = ["unreal_project.h"],
    deps = [
        ":yaml_text",
        "//cli/files:text_file",
        "//cli/files:walk",
        "//engine/pack",
        "//engine/pack:load",
    ],
)

arbiter_library(
    name = "yaml_text",
    hdrs = ["yaml_text.h"],
    deps = ["@environment//:yaml"],
)
