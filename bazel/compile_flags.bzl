"""The compiler's command line, for actions that must agree with ordinary compilation."""

load("@bazel_tools//tools/build_defs/cc:action_names.bzl", "ACTION_NAMES")
load("@bazel_tools//tools/cpp:toolchain_utils.bzl", "find_cpp_toolchain")

def compile_flags(ctx, copts, context = None):
    """Returns the flags that a C++ file gets.

    Args:
      ctx: The context of a rule or aspect that uses the C++ toolchain.
      copts: The target's own flags.
      context: The target's compilation context, if it has include paths.

    Returns:
      A list of strings, without the compiler, input or output.
    """
    toolchain = find_cpp_toolchain(ctx)
    features = cc_common.configure_features(ctx = ctx, cc_toolchain = toolchain)
    return cc_common.get_memory_inefficient_command_line(
        feature_configuration = features,
        action_name = ACTION_NAMES.cpp_compile,
        variables = cc_common.create_compile_variables(
            feature_configuration = features,
            cc_toolchain = toolchain,
            user_compile_flags = ctx.fragments.cpp.copts + ctx.fragments.cpp.cxxopts + copts,
            quote_include_directories = context.quote_includes if context else None,
            system_include_directories = context.system_includes if context else None,
            use_pic = True,
        ),
    )
