# What builds the manual as a site.
channels:
  - conda-forge
  - nodefaults
dependencies:
  - mdbook=0.5.2
