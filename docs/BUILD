filegroup(
    name = "files",
    srcs = glob(["*.md"]),
    visibility = ["//tests:__pkg__"],
)
