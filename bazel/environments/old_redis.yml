# The oldest Redis that Arbiter supports, for the tests of the store.
channels:
  - conda-forge
  - nodefaults
dependencies:
  - redis-server=7.2.11
