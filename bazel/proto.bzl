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
    ctx.actions.run(
        executable = BUILD_ENV + "/bin/protoc",
        arguments = args,
        inputs = files,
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
    },
)

def arbiter_proto(name, imports = [], service_visibility = None, **kwargs):
    """Makes `name` from the messages of arbiter/v1/`name`.proto, and `name`_grpc from its service.

    Args:
      name: The file's name, without folder or extension.
      imports: The names of the files that it imports.
      service_visibility: Who may use the service, if the file has one.
      **kwargs: Passed to the library of messages.
    """
    stem = "arbiter/v1/" + name
    kinds = [".pb"] + ([".grpc.pb"] if service_visibility else [])
    _generate(
        name = name + "_generated",
        src = stem + ".proto",
        imports = [other + "_generated" for other in imports],
        outs = [stem + kind + extension for kind in kinds for extension in (".h", ".cc")],
        service = bool(service_visibility),
    )
    arbiter_library(
        name = name,
        srcs = [stem + ".pb.cc"],
        hdrs = [stem + ".pb.h"],
        includes = ["."],
        deps = imports + ["@environment//:protobuf"],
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
