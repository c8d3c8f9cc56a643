load("//bazel:cc.bzl", "arbiter_library")

arbiter_library(
    name = "embed",
    hdrs = ["arbiter.h"],
    visibility = ["//visibility:public"],
    deps = [
        "//common",
        "//engine/host",
        "//protocol",
        "//protos:internal",
        "//services/gateway/calls",
        "//services/gateway/session",
        "//services/resolver",
        "//services/runtime",
        "//services/store/memory",
    ],
    alwayslink = True,
)

cc_binary(
    name = "libarbiter.so",
    additional_linker_inputs = ["exports.map"],
    # Protocol Buffers keeps pointers into it for as long as the process lives.
    linkopts = ["-Wl,--version-script=$(location exports.map),-soname,libarbiter.so,-z,nodelete,-z,defs"],
    linkshared = True,
    visibility = ["//visibility:public"],
    deps = [":embed"],
)

exports_files(["arbiter.h"])
