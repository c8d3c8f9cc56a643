"""C++ targets: one library for a folder, compiled as one translation unit."""

load(":clang_tidy.bzl", "lint_only")
load(":unity.bzl", "unity_source")

_WARNINGS = [
    "-Wall",
    "-Wextra",
    "-Wimplicit-fallthrough",
    "-Wnon-virtual-dtor",
    "-Wreserved-identifier",
    "-Wshadow",
    "-Wthread-safety",
    "-Werror",
    # Initialisers leave fields at their defaults on purpose.
    "-Wno-missing-field-initializers",
]

# Optimising a test takes longer than running it.
TEST_COPTS = ["-O0"]

_PROFILE = "//bazel:arbiter.profdata"

# A function that has changed since `./dev profile` is optimised as if there were no profile.
_PROFILE_COPTS = [
    "-fprofile-use=$(execpath %s)" % _PROFILE,
    "-Wno-backend-plugin",
    "-Wno-profile-instr-out-of-date",
    "-Wno-profile-instr-unprofiled",
]

def _settings(deps, grpc, model, testonly, hot = False, copts = []):
    plain = testonly and not hot
    pch = "//bazel:%s%s_headers" % ("grpc" if grpc else "model" if model else "base", "_test" if plain else "")
    libraries = ["abseil", "protobuf"] + (["grpc"] if grpc else []) + (["gtest"] if testonly else [])
    return {
        "additional_compiler_inputs": [pch] + ([] if testonly else [_PROFILE]),
        "copts": _WARNINGS + copts + (TEST_COPTS if plain else [] if testonly else _PROFILE_COPTS) + select({
            "//bazel:standalone": [],
            # Validation would object to the flags of `layering_check`, and Bazel keeps it fresh.
            "//conditions:default": ["-include-pch", "$(execpath %s)" % pch, "-Xclang", "-fno-validate-pch"],
        }),
        "deps": deps + ["//bazel:precompiled_inputs"] + ["@environment//:" + name for name in libraries],
        "testonly": testonly,
    }

def _unity_sources(name, sources, testonly):
    folders = {}
    for source in sources:
        folders.setdefault(source.rpartition("/")[0], []).append(source)
    units = []
    for folder, files in folders.items():
        if len(files) == 1:
            units += files
        else:
            units.append("%s.unity.cc" % (folder or name))
            unity_source(name = units[-1] + "_source", srcs = files, out = units[-1], testonly = testonly)
    return units

def arbiter_library(
        name,
        deps = [],
        srcs = None,
        hdrs = None,
        exclude = [],
        grpc = False,
        model = False,
        testonly = False,
        hot = False,
        copts = [],
        **kwargs):
    """A cc_library that may use Abseil and Protocol Buffers.

    Args:
      name: The target's name.
      deps: The targets whose headers it includes. `layering_check` refuses any other.
      srcs: By default, every file of the package that is neither a test nor in `hdrs`.
      hdrs: What other targets may include. By default, every header of the package.
      exclude: Files that those defaults leave out.
      grpc: Whether its sources include gRPC's headers, which are then precompiled too.
      model: Whether they include the engine's model, which is then precompiled too.
      testonly: Whether it is for tests, and so may use GoogleTest.
      hot: Whether it is optimised although it is for tests. GoogleTest is then not precompiled.
      copts: More flags for the compiler.
      **kwargs: Passed to cc_library.
    """
    if srcs == None:
        hdrs = native.glob(["**/*.h"], exclude) if hdrs == None else hdrs
        srcs = native.glob(["**/*.cc", "**/*.h"], ["**/*_test.cc"] + hdrs + exclude)
    sources = [file for file in srcs if file.endswith(".cc")]
    native.cc_library(
        name = name,
        srcs = [file for file in srcs if file not in sources] + select({
            "//bazel:standalone": sources,
            "//conditions:default": _unity_sources(name, sources, testonly),
        }),
        hdrs = hdrs,
        **(_settings(deps, grpc, model, testonly, hot, copts) | kwargs)
    )

# Only cc_library takes a precompiled header, so programs and tests keep their sources in one.

def arbiter_binary(name, deps, srcs = None, grpc = False, testonly = False, hot = False, exclude = [], **kwargs):
    arbiter_library(
        name = name + "_sources",
        srcs = srcs,
        hdrs = [],
        exclude = exclude,
        deps = deps,
        grpc = grpc,
        testonly = testonly,
        hot = hot,
        alwayslink = True,
        visibility = ["//visibility:private"],
    )
    native.cc_binary(name = name, deps = [name + "_sources"], testonly = testonly, **kwargs)

def arbiter_tests(deps, srcs = None, exclude = [], grpc = False, model = False, size = "medium", **kwargs):
    """A GoogleTest program for each source, named as its file is.

    Args:
      deps: The targets whose headers any of them includes.
      srcs: By default, every `*_test.cc` of the package.
      exclude: Files that the default leaves out.
      grpc: Whether they include gRPC's headers.
      model: Whether they include the engine's model.
      size: Bazel's size of each, which sets its timeout.
      **kwargs: Passed to each cc_test.
    """
    srcs = srcs or native.glob(["**/*_test.cc"], exclude)

    # clang-tidy takes seconds to read the precompiled header, so it gets the tests as one file.
    joined = srcs[0].removesuffix(".cc") + "_and_others.unity.cc"
    unity_source(name = joined + "_source", srcs = srcs, out = joined, separate = True, testonly = True)
    lint_only(name = joined + "_lint", srcs = [joined], **_settings(deps, grpc, model, testonly = True))

    for source in srcs:
        name = source.rpartition("/")[2].removesuffix(".cc")
        arbiter_library(
            name = name + "_sources",
            srcs = [source],
            deps = deps,
            grpc = grpc,
            model = model,
            tags = ["linted_elsewhere"],
            testonly = True,
            alwayslink = True,
            visibility = ["//visibility:private"],
        )
        native.cc_test(name = name, size = size, deps = [name + "_sources"], **kwargs)
