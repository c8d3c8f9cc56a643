load("//bazel:cc.bzl", "arbiter_library", "arbiter_tests")

arbiter_library(
    name = "posix",
    # Has Asio allocate with `new`, and so from mimalloc. All that include Asio depend on this target.
    defines = [
        "BOOST_ASIO_DISABLE_BOOST_ALIGN=1",
        "BOOST_ASIO_DISABLE_STD_ALIGNED_ALLOC",
    ],
    exclude = ["allocator.cc"],
    visibility = [
        "//bench:__subpackages__",
        "//cli:__subpackages__",
        "//services:__subpackages__",
        "//tests:__subpackages__",
    ],
    deps = [
        "//services/runtime",
        "@environment//:openssl",
        "@environment//:prometheus",
    ],
)

arbiter_library(
    name = "allocator",
    srcs = ["allocator.cc"],
    visibility = [
        "//bench:__subpackages__",
        "//cli:__subpackages__",
    ],
    deps = ["@environment//:mimalloc"],
    alwayslink = True,
)

arbiter_tests(
    deps = [
        ":posix",
    ],
)
