"""C++ from the .proto files in //protos."""

load("@environment//:found.bzl", "BUILD_ENV")
load(":cc.bzl", "arbiter_library")

_ProtoFilesInfo = provider("A .proto file and those that it imports.", fields = ["files"])

def _generate_impl(ctx):
    files = depset([ctx.file.src], transitive = [dep[_ProtoFilesInfo].files for dep in ctx.attr.imports])
    root = "%s/%s" % (ctx.bin_dir.path, ctx.label.package)
    args = ["--proto_path=" + ctx.label.package, "--cpp_out=" + root, ctx.file.src.path]
    if ctx.attr.service:
        args += ["--plugin=protoc-gen-grpc=%s/bin/grpc_cpp_plugin" % BUILD_ENV, "--grpc_out=" + root]
    if ctx.attr.writers:
        args += ["--plugin=protoc-gen-writer=" + ctx.executable._plugin.path, "--writer_out=" + root]
    ctx.actions.run(
        executable = BUILD_ENV + "/bin/protoc",
        arguments = args,
        inputs = files,
        tools = [ctx.executable._plugin],
        outputs = ctx.outputs.outs,
        mnemonic = "Protoc",
    )
    return _ProtoFilesInfo(files = files)

_generate = rule(
    implementation = _generate_impl,
    attrs = {
        "imports": attr.label_list(providers = [_ProtoFilesInfo]),
        "outs": attr.output_list(),
        "service": attr.bool(),
        "src": attr.label(allow_single_file = [".proto"]),
        "writers": attr.bool(),
        "_plugin": attr.label(default = "//protos/writer:plugin", executable = True, cfg = "exec"),
    },
)

def arbiter_proto(name, imports = [], service_visibility = None, writers = True, **kwargs):
    """Makes `name` from the messages of arbiter/v1/`name`.proto, and `name`_grpc from its service.

    Args:
      name: The file's name, without folder or extension.
      imports: The names of the files that it imports.
      service_visibility: Who may use the service, if the file has one.
      writers: Whether to make `name`.writer.h too. See //protos/writer.
      **kwargs: Passed to the library of messages.
    """
    stem = "arbiter/v1/" + name
    kinds = [".pb"] + ([".grpc.pb"] if service_visibility else [])
    writer_headers = [stem + ".writer.h"] if writers else []
    _generate(
        name = name + "_generated",
        src = stem + ".proto",
        imports = [other + "_generated" for other in imports],
        outs = [stem + kind + extension for kind in kinds for extension in (".h", ".cc")] + writer_headers,
        service = bool(service_visibility),
        writers = writers,
    )
    arbiter_library(
        name = name,
        srcs = [stem + ".pb.cc"],
        hdrs = [stem + ".pb.h"] + writer_headers,
        includes = ["."],
        deps = imports + ["//protos/writer", "@environment//:protobuf"],
        **kwargs
    )
    if service_visibility:
        arbiter_library(
            name = name + "_grpc",
            srcs = [stem + ".grpc.pb.cc"],
            hdrs = [stem + ".grpc.pb.h"],
            grpc = True,
            visibility = service_visibility,
            deps = [name, "@environment//:grpc"],
        )
