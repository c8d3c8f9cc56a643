filegroup(
    name = "files",
    srcs = glob(["**/*.md"]),
    visibility = ["//tests:__subpackages__"],
)
