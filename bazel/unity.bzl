"""Joins sources into one file, so that the compiler and clang-tidy parse their headers once.

The text is copied, with #line directives, where the usual way is to #include it. Many warnings, many
of clang-tidy's checks and `layering_check` look only at the main file.
"""

_JOIN = r"""
BEGIN { if (separate) print("// NOLINTBEGIN(modernize-concat-nested-namespaces)") >out }
END { if (separate) print("// NOLINTEND(modernize-concat-nested-namespaces)") >out }
FNR == 1 { print("#line 1 \"" FILENAME "\"") >out; file++ }
separate && $0 == "namespace {" { $0 = "namespace file" file " { namespace {" }
separate && $0 == "}  // namespace" { $0 = "} }  // NOLINT(google-readability-namespace-comments)" }
{ print >out }
"""

def _unity_source_impl(ctx):
    ctx.actions.run(
        executable = "awk",
        arguments = ["-v", "out=" + ctx.outputs.out.path, "-v", "separate=%d" % int(ctx.attr.separate), _JOIN] +
                    [source.path for source in ctx.files.srcs],
        use_default_shell_env = True,
        inputs = ctx.files.srcs,
        outputs = [ctx.outputs.out],
        mnemonic = "Unity",
    )

unity_source = rule(
    implementation = _unity_source_impl,
    attrs = {
        "out": attr.output(),
        "separate": attr.bool(doc = "Whether each file's anonymous namespace stays its own. All its code must be in it."),
        "srcs": attr.label_list(allow_files = [".cc"]),
    },
)
