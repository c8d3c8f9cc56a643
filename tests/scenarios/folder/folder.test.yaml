# With no pack named, the pack is this folder and its subfolders, less scenarios and imported files.

entities:
  a: {attribute_sets: [Stats]}

cases:
  YAML and JSON files in subfolders are merged:
    - apply: {effect: Hit, target: a, level: 2}
    - expect: {a.X: 20}

  imported tags are declared with their parents:
    - add_tag: {entity: a, tag: State.Stunned}
    - expect: {a.has(State): true}

  each row of a curve table is a curve, under its prefix if it has one:
    - expect:
        curve("Max Health", 2): 200
        curve(BossDamage, 2): 60
