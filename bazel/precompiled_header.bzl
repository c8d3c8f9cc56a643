"""Precompiles third-party headers and the API's messages, whose parsing would otherwise be most of the build."""

load("@bazel_tools//tools/cpp:toolchain_utils.bzl", "find_cpp_toolchain", "use_cpp_toolchain")
load("@environment//:found.bzl", "BUILD_ENV")
load(":compile_flags.bzl", "compile_flags")

def _precompiled_header_impl(ctx):
    output = ctx.actions.declare_file(ctx.label.name + ".pch")
    args = ctx.actions.args()
    context = cc_common.merge_cc_infos(cc_infos = [dep[CcInfo] for dep in ctx.attr.deps]).compilation_context
    args.add_all(compile_flags(ctx, ctx.attr.copts, context))
    args.add_all(["-fpch-instantiate-templates", "-Xclang", "-fno-pch-timestamp"])
    args.add_all(ctx.attr.headers, before_each = "-include")

    # The output records the paths of its inputs. They must be the same in every sandbox, which is
    # why the source is a file from outside it, and PWD names the working folder indirectly.
    args.add_all(["-x", "c++-header", "-c", BUILD_ENV + "/include/absl/base/config.h", "-o", output])
    ctx.actions.run(
        executable = find_cpp_toolchain(ctx).compiler_executable,
        arguments = [args],
        env = {"PWD": "/proc/self/cwd"},
        inputs = context.headers,
        outputs = [output],
        mnemonic = "Precompile",
        progress_message = "Precompiling headers for %{label}",
    )
    return DefaultInfo(files = depset([output]))

precompiled_header = rule(
    implementation = _precompiled_header_impl,
    attrs = {
        "copts": attr.string_list(),
        "deps": attr.label_list(providers = [CcInfo], doc = "Where generated headers come from."),
        "headers": attr.string_list(doc = "Names as an #include would give them."),
    },
    fragments = ["cpp"],
    toolchains = use_cpp_toolchain(),
)
