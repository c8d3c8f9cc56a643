"""C++ from the .proto files in //protos."""

load("@environment//:found.bzl", "BUILD_ENV")
load(":cc.bzl", "arbiter_library")

def _protoc_impl(ctx):
    root = "%s/protos" % ctx.bin_dir.path
    args = ["--proto_path=protos", "--proto_path=" + root] + [flag.format(out = root) for flag in ctx.attr.flags]
    for plugin in ctx.files.plugins:
        args += ["--plugin=protoc-gen-%s=%s" % (plugin.basename, plugin.path), "--%s_out=%s" % (plugin.basename, root)]
    ctx.actions.run(
        executable = BUILD_ENV + "/bin/protoc",
        arguments = args + [source.path for source in ctx.files.srcs],
        inputs = ctx.files.srcs + ctx.files.imports,
        tools = ctx.files.plugins,
        outputs = ctx.outputs.outs,
        mnemonic = "Protoc",
    )

protoc = rule(
    implementation = _protoc_impl,
    attrs = {
        "flags": attr.string_list(doc = "{out} in one stands for the folder of generated files."),
        "imports": attr.label_list(allow_files = [".proto"]),
        "outs": attr.output_list(),
        "plugins": attr.label_list(cfg = "exec"),
        "srcs": attr.label_list(allow_files = [".proto"]),
    },
)

def _named(srcs, suffix):
    return [source.removesuffix(".proto") + suffix for source in srcs]

def _libraries(name, srcs, suffix, headers, deps, **kwargs):
    # Generated sources reuse each other's private names, so they cannot be one unit.
    for source in _named(srcs, suffix):
        arbiter_library(
            name = source + "_object",
            srcs = [source],
            deps = [name + "_headers"],
            features = ["-layering_check"],
            copts = ["-Wno-reserved-identifier"],
            grpc = suffix == ".grpc.pb.cc",
        )
    native.cc_library(
        name = name + "_headers",
        hdrs = headers,
        includes = ["."],
        deps = [dep + "_headers" for dep in deps] + ["//protos/writer:header"],
        visibility = ["//bazel:__pkg__"],
    )
    native.cc_library(
        name = name,
        hdrs = headers,
        deps = [source + "_object" for source in _named(srcs, suffix)] + deps + ["//protos/writer"],
        **kwargs
    )

def arbiter_protos(name, srcs, imports = [], deps = [], service = None, writers = True, **kwargs):
    """Makes the library `name` from some files' messages, and `name`_grpc from their service.

    Args:
      name: The library's name.
      srcs: The .proto files.
      imports: The other .proto files that they import.
      deps: The libraries of those.
      service: The one of `srcs` that has a service, if any does.
      writers: Whether to make a NAME.writer.h for each file too. See //protos/writer.
      **kwargs: Passed to both libraries.
    """
    headers = _named(srcs, ".pb.h") + (_named(srcs, ".writer.h") if writers else [])
    protoc(
        name = name + "_generated",
        srcs = srcs,
        imports = imports,
        flags = ["--cpp_out={out}"],
        plugins = ["//protos/generators:writers"] if writers else [],
        outs = headers + _named(srcs, ".pb.cc"),
    )
    _libraries(name, srcs, ".pb.cc", headers, deps, **kwargs)
    if service:
        stubs = _named([service], ".grpc.pb.h")
        protoc(
            name = name + "_grpc_generated",
            srcs = [service],
            imports = srcs + imports,
            flags = ["--plugin=protoc-gen-grpc=%s/bin/grpc_cpp_plugin" % BUILD_ENV, "--grpc_out={out}"],
            outs = stubs + _named([service], ".grpc.pb.cc"),
        )
        _libraries(name + "_grpc", [service], ".grpc.pb.cc", stubs, [name], **kwargs)
