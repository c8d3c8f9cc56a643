import:
  tags: [../unreal/tags.ini]
  curves:
    - ../unreal/curves.csv
    - {file: ../unreal/curves.json, prefix: Boss}
