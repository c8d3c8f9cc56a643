"""C++ targets with the project's warnings and precompiled headers."""

_WARNINGS = [
    "-Wall",
    "-Wextra",
    "-Wimplicit-fallthrough",
    "-Wnon-virtual-dtor",
    "-Wshadow",
    "-Wthread-safety",
    "-Werror",
    # Initialisers leave fields at their defaults on purpose.
    "-Wno-missing-field-initializers",
]

# Optimising a test takes longer than running it.
TEST_COPTS = ["-O0"]

def arbiter_library(name, deps = [], grpc = False, testonly = False, hot = False, **kwargs):
    """A cc_library that may use Abseil.

    Args:
      name: The target's name.
      deps: Its dependencies, besides Abseil.
      grpc: Whether its sources include gRPC's headers, which are then precompiled too.
      testonly: Whether it is for tests, and so may use GoogleTest.
      hot: Whether it is optimised although it is for tests. GoogleTest is then not precompiled.
      **kwargs: Passed to cc_library.
    """
    plain = testonly and not hot
    pch = "//bazel:%s%s_headers" % ("grpc" if grpc else "base", "_test" if plain else "")
    native.cc_library(
        name = name,
        additional_compiler_inputs = [pch],
        copts = _WARNINGS + (TEST_COPTS if plain else []) + select({
            "//bazel:no_pch": [],
            "//conditions:default": ["-include-pch", "$(location %s)" % pch],
        }),
        deps = deps + ["@environment//:abseil"] + (["@environment//:gtest"] if testonly else []),
        testonly = testonly,
        **kwargs
    )

# Only cc_library takes a precompiled header, so programs and tests keep their sources in one.

def arbiter_binary(name, srcs, deps, grpc = False, testonly = False, hot = False, **kwargs):
    arbiter_library(
        name = name + "_sources",
        srcs = srcs,
        deps = deps,
        grpc = grpc,
        testonly = testonly,
        hot = hot,
        alwayslink = True,
    )
    native.cc_binary(name = name, deps = [name + "_sources"], testonly = testonly, **kwargs)

def arbiter_test(name, deps, grpc = False, size = "small", **kwargs):
    """A GoogleTest program whose source is `name`.cc."""
    arbiter_library(
        name = name + "_sources",
        srcs = [name + ".cc"],
        deps = deps,
        grpc = grpc,
        testonly = True,
        alwayslink = True,
    )
    native.cc_test(name = name, size = size, deps = [name + "_sources"], **kwargs)
