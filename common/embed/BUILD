cc_binary(
    name = "embed",
    srcs = ["embed.cc"],
    visibility = ["//visibility:public"],
)
