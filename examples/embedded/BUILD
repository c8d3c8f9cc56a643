filegroup(
    name = "files",
    srcs = [
        "CMakeLists.txt",
        "cast.c",
    ],
    visibility = ["//tests:__subpackages__"],
)
