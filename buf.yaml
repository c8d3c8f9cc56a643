version: v2
modules:
  - path: protos
lint:
  use:
    - STANDARD
    - COMMENTS
  ignore_only:
    # A pack and a stored record each carry their own format version.
    PACKAGE_VERSION_SUFFIX:
      - protos/arbiter/internal
      - protos/arbiter/schema
breaking:
  use:
    - FILE
  # These are promised to nobody. The dumps in tests/dumps guard what is stored.
  ignore:
    - protos/arbiter/internal
  ignore_only:
    # A designer's file shows only names.
    FIELD_SAME_ONEOF:
      - protos/arbiter/schema
