attribute_sets:
  Stats: {X: 0}
