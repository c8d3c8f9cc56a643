# The compiler, and every library and program that Arbiter links or ships.
channels:
  - conda-forge
  - nodefaults
dependencies:
  - clang-tools=22.1.0
  - clangxx=22.1.0
  - cli11=2.7.2
  - gtest=1.18.0
  - icu=78.3
  - jwt-cpp=0.7.2
  - libabseil=20260526.0
  - libboost-headers=1.91.0
  - libgcc-devel_linux-64=14.4.0
  - libgrpc=1.83.1
  - libhiredis=1.3.0
  - libprotobuf=7.35.1
  - libstdcxx-devel_linux-64=14.4.0
  - lld=22.1.6
  - lz4-c=1.10.0
  - mimalloc=3.4.1
  - openssl=3.6.5
  - pkg-config=0.29.2
  - prometheus-cpp=1.3.0
  - redis-server=8.8.0
  - sysroot_linux-64=2.28
  - yaml-cpp=0.8.0
  - zlib=1.3.2
