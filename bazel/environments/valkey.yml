# For the tests of the store. It cannot share an environment with Redis.
channels:
  - conda-forge
  - nodefaults
dependencies:
  - valkey-server=9.1.0
