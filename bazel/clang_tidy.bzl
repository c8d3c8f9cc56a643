"""Runs clang-tidy on each translation unit as a cached action."""

load("@bazel_tools//tools/cpp:toolchain_utils.bzl", "use_cpp_toolchain")
load("@environment//:found.bzl", "BUILD_ENV")
load(":compile_flags.bzl", "compile_flags")

def _clang_tidy_impl(target, ctx):
    if ctx.rule.kind not in ("cc_binary", "cc_library", "lint_only") or "linted_elsewhere" in ctx.rule.attr.tags:
        return []
    context = target[CcInfo].compilation_context
    inputs = getattr(ctx.rule.attr, "additional_compiler_inputs", [])
    copts = [ctx.expand_location(flag, inputs) for flag in ctx.rule.attr.copts]

    stamps = []
    for source in ctx.rule.files.srcs:
        if source.extension != "cc" or source.basename.endswith(".pb.cc"):
            continue
        stamp = ctx.actions.declare_file("%s.%s.tidy" % (ctx.label.name, source.basename))
        ctx.actions.run(
            executable = ctx.file._runner,
            arguments = [
                stamp.path,
                source.path,
                BUILD_ENV + "/bin/clang-tidy",
                "--quiet",
                "--config-file=" + ctx.file._config.path,
                source.path,
                "--",
            ] + compile_flags(ctx, copts, context),
            inputs = depset(
                [source, ctx.file._config],
                transitive = [context.headers] + [each.files for each in inputs],
            ),
            outputs = [stamp],
            env = {"PWD": "/proc/self/cwd"},
            use_default_shell_env = True,
            mnemonic = "ClangTidy",
            progress_message = "Linting " + source.path,
        )
        stamps.append(stamp)
    return [OutputGroupInfo(clang_tidy = depset(stamps))]

clang_tidy = aspect(
    implementation = _clang_tidy_impl,
    attrs = {
        "_config": attr.label(default = "//:.clang-tidy", allow_single_file = True),
        "_runner": attr.label(default = "//bazel:clang_tidy.sh", allow_single_file = True),
    },
    fragments = ["cpp"],
    toolchains = use_cpp_toolchain(),
)

def _lint_only_impl(ctx):
    here = CcInfo(compilation_context = cc_common.create_compilation_context(quote_includes = depset(["."])))
    return cc_common.merge_cc_infos(cc_infos = [here] + [dep[CcInfo] for dep in ctx.attr.deps])

lint_only = rule(
    doc = "As a cc_library is to the aspect, but it compiles nothing.",
    implementation = _lint_only_impl,
    attrs = {
        "additional_compiler_inputs": attr.label_list(allow_files = True),
        "copts": attr.string_list(),
        "deps": attr.label_list(providers = [CcInfo]),
        "srcs": attr.label_list(allow_files = [".cc"]),
    },
)
