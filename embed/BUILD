load("//bazel:cc.bzl", "arbiter_library", "arbiter_tests")

arbiter_library(
    name = "embed",
    hdrs = [
        "arbiter.h",
        "save_file.h",
    ],
    visibility = ["//visibility:public"],
    deps = [
        "//common",
        "//engine/host",
        "//protocol",
        "//protos:api",
        "//protos:internal",
        "//protos/writer",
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

# What bazel/install_library.sh needs.
filegroup(
    name = "install_files",
    srcs = [
        "arbiter.h",
        "libarbiter.pc.in",
        "libarbiter-config.cmake",
        ":libarbiter.so",
        "//bazel:install_library.sh",
    ],
    visibility = ["//visibility:public"],
)

arbiter_tests(
    deps = [
        ":embed",
        "//common/testing",
        "//embed/testing",
        "//engine/host",
        "//protos:internal",
    ],
)
