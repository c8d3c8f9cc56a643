# Aggregation, bounds and meta attributes.

pack:
  tags: [State.Frail]
  attribute_sets:
    Stats:
      X: 100
      Health: {base: 100, min: 0, max: self.MaxHealth}
      MaxHealth: 100
      Shield: {base: 30, min: 0, max: self.Health}
      Floor: 0
      Morale: {base: 10, min: self.Floor}
      MaxSpeed: 200
      Speed: {base: 100, min: 50, max: self.MaxSpeed, clamp: current}
      Rage: {base: 80, max: "if(self.has(State.Frail), 20, 100)"}
      Hits: 0
      Seen: 0
      Damage:
        meta: true
        on_execute:
          - let: {soaked: "min(amount, self.Shield)"}
          - change: {attribute: Shield, by: -soaked}
          - change: {attribute: Health, by: soaked - amount}
          - change: {attribute: Seen, by: self.Damage}
          - change: {attribute: Hits, by: 1, of: source}
  effects:
    Add: {duration: infinite, modifiers: [{attribute: X, value: values.V}]}
    Multiply: {duration: infinite, modifiers: [{attribute: X, op: multiply, value: values.V}]}
    Divide: {duration: infinite, modifiers: [{attribute: X, op: divide, value: values.V}]}
    Compound: {duration: infinite, modifiers: [{attribute: X, op: compound, value: values.V}]}
    Final: {duration: infinite, modifiers: [{attribute: X, op: add_final, value: values.V}]}
    Override: {duration: values.T, modifiers: [{attribute: X, op: override, value: values.V}]}
    Layers:
      duration: infinite
      modifiers:
        - {attribute: X, value: 1, channel: 7}
        - {attribute: X, op: multiply, value: 2, channel: 2}
    EachOp:
      modifiers:
        - {attribute: X, op: multiply, value: 2}
        - {attribute: X, value: 10}
        - {attribute: X, op: divide, value: 3}
        - {attribute: X, op: add_final, value: 5}
        - {attribute: X, op: compound, value: 2}
    Become: {modifiers: [{attribute: X, op: override, value: 7}]}
    DivideByZero: {modifiers: [{attribute: X, op: divide, value: target.Floor}]}
    Swap:
      modifiers:
        - {attribute: X, op: override, value: target.Morale}
        - {attribute: Morale, op: override, value: target.X}
    Heal: {modifiers: [{attribute: Health, value: values.V}]}
    Cap: {duration: 1s, modifiers: [{attribute: MaxHealth, value: values.V}]}
    Vigour: {duration: 1s, modifiers: [{attribute: Health, value: values.V}]}
    Shackle: {duration: 1s, modifiers: [{attribute: MaxSpeed, value: -140}]}
    CopySpeed: {modifiers: [{attribute: X, op: override, value: target.Speed}]}
    Hit: {modifiers: [{attribute: Damage, value: values.V}]}
    TwoHits: {modifiers: [{attribute: Damage, value: 5}, {attribute: Damage, value: 7}]}
    Bleed: {duration: 2s, period: 1s, modifiers: [{attribute: Damage, value: 5}]}
    Trade:
      duration: 1s
      modifiers:
        - {attribute: MaxHealth, value: -60}
        - {attribute: MaxHealth, value: 60}
  abilities:
    Stab:
      steps:
        - change: {attribute: Damage, by: 10, of: target}

entities:
  a: {attribute_sets: [Stats], abilities: [Stab]}
  b: {attribute_sets: [Stats]}

cases:
  the operations combine in a fixed order:
    - apply: {effect: Final, target: a, values: {V: 7}}
    - apply: {effect: Compound, target: a, values: {V: 1.1}}
    - apply: {effect: Divide, target: a, values: {V: 2}}
    - apply: {effect: Multiply, target: a, values: {V: 1.5}}
    - apply: {effect: Add, target: a, values: {V: 20}}
    - expect: {a.X: 106, a.base.X: 100}

  multipliers can sum to zero and below:
    - apply: {effect: Multiply, target: a, values: {V: 0.5}}
    - apply: {effect: Multiply, target: a, values: {V: 0.5}}
    - expect: {a.X: 0}
    - apply: {effect: Multiply, target: a, values: {V: 0.5}}
    - expect: {a.X: -50}

  divisors sum their bonuses:
    - apply: {effect: Divide, target: a, values: {V: 1.5}}
    - apply: {effect: Divide, target: a, values: {V: 1.5}}
    - expect: {a.X: 50}

  a divisor that sums to zero counts as one:
    - apply: {effect: Divide, target: a, values: {V: 0.5}}
    - apply: {effect: Divide, target: a, values: {V: 0.5}}
    - expect: {a.X: 100}

  compound modifiers multiply:
    - apply: {effect: Compound, target: a, values: {V: 1.5}}
    - apply: {effect: Compound, target: a, values: {V: 1.5}}
    - expect: {a.X: 225}

  the oldest override replaces the result:
    - apply: {effect: Final, target: a, values: {V: 1}}
    - apply: {effect: Override, target: a, values: {V: 5, T: 1}}
    - apply: {effect: Override, target: a, values: {V: 6, T: 2}}
    - apply: {effect: Override, target: a, values: {V: 7, T: 3}}
    - expect: {a.X: 5}
    - advance: 1s
    - expect: {a.X: 6}
    - advance: 2s
    - expect: {a.X: 101}

  channels run in ascending order, each on the one before:
    - apply: {effect: Layers, target: a}
    - apply: {effect: Multiply, target: a, values: {V: 2}}
    - expect: {a.X: 401}
    - apply: {effect: Override, target: a, values: {V: 5, T: 1}}
    - expect: {a.X: 11}

  lasting modifiers act on a new base:
    - apply: {effect: Multiply, target: a, values: {V: 2}}
    - apply: {effect: Become, target: a}
    - expect: {a.base.X: 7, a.X: 14}
    - set: {entity: a, attribute: X, base: 3}
    - expect: {a.X: 6}

  instant modifiers write the base one at a time:
    - apply: {effect: EachOp, target: a}
    - expect: {a.base.X: 150}

  an instant division by zero leaves the base alone:
    - apply: {effect: DivideByZero, target: a}
    - expect: {a.X: 100}

  every magnitude is read before the first write:
    - apply: {effect: Swap, target: a}
    - expect: {a.X: 10, a.Morale: 100}

  a current value that would overflow refuses the effect:
    - apply: {effect: Compound, target: a, values: {V: 1e200}}
    - apply: {effect: Compound, target: a, values: {V: 1e200}}
      refused: not_finite
    - expect: {a.stacks(Compound): 1, a.X / 1e200: 100}

  bounds hold the base:
    - apply: {effect: Heal, target: a, values: {V: 30}}
    - apply: {effect: Heal, target: a, values: {V: -10}}
    - expect: {a.Health: 90}
    - set: {entity: a, attribute: Health, base: -5}
    - expect: {a.base.Health: 0}

  bounds hold the current value:
    - apply: {effect: Vigour, target: a, values: {V: 50}}
    - apply: {effect: Vigour, target: b, values: {V: -500}}
    - expect: {a.Health: 100, b.Health: 0, b.base.Health: 100}
    - advance: 1s
    - expect: {a.Health: 100, b.Health: 100}

  a lowered maximum cuts the base for good, down a chain of bounds:
    - apply: {effect: Cap, target: a, values: {V: -80}}
    - advance: 1s
    - expect: {a.MaxHealth: 100, a.Health: 20, a.Shield: 20}

  a raised maximum makes room only while it lasts:
    - apply: {effect: Cap, target: a, values: {V: 50}}
    - expect: {a.Health: 100}
    - apply: {effect: Heal, target: a, values: {V: 99}}
    - expect: {a.Health: 150}
    - advance: 1s
    - expect: {a.base.Health: 100}

  modifiers of one effect move a maximum together:
    - apply: {effect: Trade, target: a}
    - advance: 1s
    - expect: {a.Health: 100}

  a raised minimum lifts the base for good:
    - set: {entity: a, attribute: Floor, base: 40}
    - set: {entity: a, attribute: Floor, base: 0}
    - expect: {a.Morale: 40}

  a bound follows a tag:
    - add_tag: {entity: a, tag: State.Frail}
    - expect: {a.Rage: 20}

  clamping the current value leaves the base alone:
    - apply: {effect: Shackle, target: a}
    - expect: {a.Speed: 60, a.base.Speed: 100}
    - advance: 1s
    - expect: {a.Speed: 100}
    - set: {entity: a, attribute: Speed, base: 10}
    - expect: {a.Speed: 50, a.base.Speed: 10}

  formulas read bounded values:
    - set: {entity: a, attribute: Speed, base: 900}
    - apply: {effect: CopySpeed, target: a}
    - expect: {a.X: 200}

  a meta attribute runs its steps and always reads zero:
    - apply: {effect: Hit, source: b, target: a, values: {V: 50}}
    - expect: {a.Shield: 0, a.Health: 80, a.Damage: 0, a.base.Damage: 0, a.Seen: 0}
    - expect: {b.Hits: 1, a.Hits: 0}

  each write to a meta attribute runs its steps:
    - apply: {effect: TwoHits, target: a}
    - expect: {a.Hits: 2, a.Shield: 18}

  ticks and change steps write a meta attribute too:
    - apply: {effect: Bleed, source: a, target: b}
    - activate: {entity: a, ability: Stab, targets: [b]}
    - advance: 2s
    - expect: {a.Hits: 4, b.Shield: 5}

  a meta attribute still works when its source has left:
    - apply: {effect: Bleed, source: a, target: b}
    - despawn: {entity: a}
    - advance: 2s
    - expect: {b.Shield: 15}
