# For the benchmark, which counts instructions, and for merging profiles. LLVM's version is Clang's.
channels:
  - conda-forge
  - nodefaults
dependencies:
  - llvm-tools=22.1.0
  - valgrind=3.27.1
