# A pack's own names hide built-in ones, so a word that Arbiter gains breaks no pack.

pack:
  clocks: [wall]
  attribute_sets:
    Stats: {shape: 1, archetype: 2}
  properties:
    effects: {type: number, default: 4}
  formulas:
    log: {args: [x], value: x + 1}
    map: {args: [x], value: x}
    range: 7
    wall_time: 3
  effects:
    Turns: {duration: 2, clock: wall, variables: {this: 2, cast: this}}
  abilities:
    Add:
      let: {cast: 5, ability: 6}
      result: {names: cast + ability + range + wall_time, calls: log(1) + map(1), members: self.shape + self.archetype + self.effects}

entities:
  a: {attribute_sets: [Stats], abilities: [Add], effects: [Turns]}

cases:
  in formulas:
    - {activate: {entity: a, ability: Add}, result: {names: 21, calls: 3, members: 7}}
    - expect: {"a.variable(Turns, cast)": 2}

  a clock that is named wall counts turns:
    - advance: 1h
    - expect: {a.remaining(Turns): 2}
