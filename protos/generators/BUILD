# Plugins of protoc. They come before the precompiled headers, so they cannot use them.
[cc_binary(
    name = source.removesuffix(".cc"),
    srcs = [source],
    linkopts = ["-lprotoc"],
    visibility = ["//protos:__pkg__"],
    deps = [
        "@environment//:abseil",
        "@environment//:protobuf",
    ],
) for source in glob(["*.cc"])]
