# Programs that only developers run. They are apart from build.yml because Bazel pins an older gRPC.
channels:
  - conda-forge
  - nodefaults
dependencies:
  - bazel=7.7.1
  - buf=1.66.0
  - buildifier=8.5.1
  - grpcurl=1.9.3
  - patchelf=0.19.2
  - shellcheck=0.11.0
