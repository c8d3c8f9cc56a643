"""The part of rules_python that Bazel's built-in packages load."""

py_binary = native.py_binary
py_test = native.py_test
