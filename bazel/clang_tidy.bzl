"""Runs clang-tidy on each source file as a cached action."""

load("@bazel_tools//tools/cpp:toolchain_utils.bzl", "use_cpp_toolchain")
load("@environment//:found.bzl", "BUILD_ENV")
load(":compile_flags.bzl", "compile_flags")

def _clang_tidy_impl(target, ctx):
    if ctx.rule.kind != "cc_library":
        return []
    context = target[CcInfo].compilation_context
    precompiled = ctx.rule.attr.additional_compiler_inputs
    copts = [ctx.expand_location(flag, precompiled) for flag in ctx.rule.attr.copts]

    stamps = []
    for source in ctx.rule.files.srcs:
        if not source.is_source or source.extension != "cc":
            continue
        stamp = ctx.actions.declare_file("%s.%s.tidy" % (ctx.label.name, source.basename))
        ctx.actions.run_shell(
            command = 'stamp=$1; shift; "$@" >"$stamp" 2>&1 || { cat "$stamp"; exit 1; }',
            arguments = [
                stamp.path,
                BUILD_ENV + "/bin/clang-tidy",
                "--quiet",
                "--config-file=" + ctx.file._config.path,
                source.path,
                "--",
            ] + compile_flags(ctx, copts, context),
            inputs = depset(
                [source, ctx.file._config] + ctx.rule.files.additional_compiler_inputs,
                transitive = [context.headers],
            ),
            outputs = [stamp],
            mnemonic = "ClangTidy",
            progress_message = "Linting " + source.path,
        )
        stamps.append(stamp)
    return [OutputGroupInfo(clang_tidy = depset(stamps))]

clang_tidy = aspect(
    implementation = _clang_tidy_impl,
    attrs = {"_config": attr.label(default = "//:.clang-tidy", allow_single_file = True)},
    fragments = ["cpp"],
    toolchains = use_cpp_toolchain(),
)
