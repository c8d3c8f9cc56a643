# Effects and abilities that start from another.

pack:
  tags: [Debuff.Minor, Debuff.Major, Debuff.Fire, State.Burning, State.Wet, State.Mute, Cooldown.Shared, Cue.Flame]
  tag_redirects: {Status.Minor: Debuff.Minor}
  attribute_sets:
    Stats: {X: 0, Y: 0, Log: 0, Mana: 100, Rage: 100}
  effects:
    Inferno:
      extends: GreaterBurn
      adds: {tags: [Debuff.Minor], on_apply: [change: {attribute: Log, by: target.Log * 9 + 2}]}
      drops: {grants_tags: [State.Burning]}
    GreaterBurn:
      extends: Burn
      duration: 6s
      adds: {tags: [Debuff.Major], modifiers: [{attribute: Y, value: -5}]}
      drops: {tags: [Debuff.Minor]}
    Burn:
      duration: 3s
      tags: [Debuff.Minor, Debuff.Fire]
      grants_tags: [State.Burning]
      apply_if: not target.has(State.Wet)
      stacking: {limit: 2, overflow: deny}
      modifiers: [{attribute: X, value: 1}]
      on_apply: [change: {attribute: Log, by: target.Log * 9 + 1}]
    Replaced: {extends: Burn, modifiers: [{attribute: Y, value: 7}], stacking: {limit: 3}}
    Mixed: {extends: Burn, tags: [Debuff.Major], adds: {tags: [Debuff.Fire], cues: [Cue.Flame]}}
    Cleared:
      extends: Burn
      tags: []
      on_apply: []
      apply_if:
      stacking:
    Flash:
      extends: Burn
      duration:
      stacking:
      grants_tags: []
    Respelled: {extends: Burn, drops: {tags: [debuff.FIRE, Status.Minor]}}
    Douse: {removes: [{effect: Burn}]}
    Strike: {let: {raw: 10, dealt: raw * 2}, modifiers: [{attribute: X, value: dealt}]}
    Smash: {extends: Strike, let: {raw: 50, extra: dealt + 1}, adds: {modifiers: [{attribute: Y, value: extra}]}}
    Price: {modifiers: [{attribute: Rage, value: -7}]}
    Shared: {duration: 9s, grants_tags: [Cooldown.Shared]}
  abilities:
    Bolt:
      let: {payload: spec(Strike), price: 10}
      cost: {Mana: price, Rage: 1}
      cooldown: 2s
      blocked_by_tags: [State.Mute]
      steps: [apply: {spec: payload}]
    GreaterBolt: {extends: Bolt, let: {payload: spec(Smash)}, cost: {Rage: 5}}
    DearBolt: {extends: Bolt, let: {price: 40}}
    TaxedBolt: {extends: Bolt, let: {tax: 5, price: 10 + tax}}
    FreeBolt:
      extends: Bolt
      cost: {}
      cooldown:
    EffectBolt: {extends: Bolt, cost_effect: Price, cooldown_effect: Shared}
    InlineBolt: {extends: EffectBolt, cost: {Mana: 3}, cooldown: 1s}
    WetBolt:
      extends: Bolt
      adds: {blocked_by_tags: [State.Wet], steps: [change: {attribute: X, op: multiply, by: 3}]}
      drops: {blocked_by_tags: [State.Mute]}

entities:
  a:
    attribute_sets: [Stats]
    abilities: [Bolt, GreaterBolt, DearBolt, FreeBolt, EffectBolt, InlineBolt, WetBolt]
  b: {attribute_sets: [Stats], abilities: [GreaterBolt]}

cases:
  a child keeps what it does not mention, and adds to and drops from lists:
    - apply: {effect: GreaterBurn, target: a}
    - expect: {a.remaining(GreaterBurn): 6, a.X: 1, a.Y: -5, a.Log: 1, a.has(State.Burning): true}
    - expect: {a.stacks_tagged(Debuff.Minor): 0, a.stacks_tagged(Debuff.Major): 1, a.stacks_tagged(Debuff.Fire): 1}
    - add_tag: {entity: a, tag: State.Wet}
    - apply: {effect: GreaterBurn, target: a}
      refused: requirements

  a parent is not changed by its children:
    - apply: {effect: Burn, target: a}
    - expect: {a.remaining(Burn): 3, a.Y: 0, a.Log: 1}
    - expect: {a.stacks_tagged(Debuff.Minor): 1, a.stacks_tagged(Debuff.Major): 0}

  a chain applies each change once, in order, wherever it is declared:
    - apply: {effect: Inferno, target: a}
    - expect: {a.remaining(Inferno): 6, a.X: 1, a.Y: -5, a.Log: 12, a.has(State.Burning): false}
    - expect: {a.stacks_tagged(Debuff.Minor): 1, a.stacks_tagged(Debuff.Major): 1}

  a list or a mapping replaces that of the parent whole:
    - apply: {effect: Replaced, target: a, stacks: 3}
    - apply: {effect: Replaced, target: a}
    - expect: {a.X: 0, a.Y: 21}

  adds appends to a list that the child replaced, or that the parent lacks:
    - apply: {effect: Mixed, target: a}
    - expect: {a.stacks_tagged(Debuff.Minor): 0, a.stacks_tagged(Debuff.Major): 1, a.stacks_tagged(Debuff.Fire): 1}
    - expect_cues: [Cue.Flame]

  an empty key clears that of the parent:
    - add_tag: {entity: a, tag: State.Wet}
    - apply: {effect: Cleared, target: a}
    - apply: {effect: Cleared, target: a}
    - apply: {effect: Cleared, target: a}
    - expect: {a.count(State.Burning): 3, a.stacks_tagged(Debuff): 0, a.Log: 0}

  clearing the duration makes an instant effect:
    - apply: {effect: Flash, target: a}
    - expect: {a.base.X: 1, a.stacks(Flash): 0}

  drops knows a tag in any case and by an old name:
    - apply: {effect: Respelled, target: a}
    - expect: {a.stacks_tagged(Debuff): 0}

  a child has its own stacks, and a query for its parent does not find it:
    - apply: {effect: Burn, target: a, stacks: 2}
    - apply: {effect: GreaterBurn, target: a}
    - expect: {a.stacks(Burn): 2, a.stacks(GreaterBurn): 1}
    - apply: {effect: Douse, target: a}
    - expect: {a.stacks(Burn): 0, a.stacks(GreaterBurn): 1}

  let is replaced name by name, each in its place:
    - apply: {effect: Smash, target: a}
    - expect: {a.X: 100, a.Y: 101}

  a child swaps an effect and one part of the cost:
    - activate: {entity: a, ability: GreaterBolt}
    - expect: {a.X: 100, a.Mana: 90, a.Rage: 95}

  an inherited cost sees the let of the child:
    - activate: {entity: a, ability: DearBolt}
    - expect: {a.X: 20, a.Mana: 60, a.Rage: 99}

  a child has its own cooldown and needs its own grant:
    - activate: {entity: a, ability: Bolt}
    - expect: {a.cooldown(Bolt): 2, a.cooldown(GreaterBolt): 0}
    - activate: {entity: a, ability: GreaterBolt}
    - activate: {entity: a, ability: GreaterBolt}
      refused: cooldown
    - activate: {entity: b, ability: Bolt}
      refused: not_granted

  an empty cost and cooldown clear those of the parent:
    - activate: {entity: a, ability: FreeBolt}
    - activate: {entity: a, ability: FreeBolt}
    - expect: {a.Mana: 100, a.Rage: 100}

  cost and cooldown effects replace the inline forms:
    - activate: {entity: a, ability: EffectBolt}
    - expect: {a.Mana: 100, a.Rage: 93, a.cooldown(EffectBolt): 9}

  the inline forms replace the effects, and bring back nothing from before those:
    - activate: {entity: a, ability: InlineBolt}
    - expect: {a.Mana: 97, a.Rage: 100, a.cooldown(InlineBolt): 1, a.has(Cooldown): false}

  an ability adds steps after those of its parent, and changes its lists of tags:
    - add_tag: {entity: a, tag: State.Mute}
    - activate: {entity: a, ability: WetBolt}
    - expect: {a.X: 60}
    - advance: 2s
    - add_tag: {entity: a, tag: State.Wet}
    - activate: {entity: a, ability: WetBolt}
      refused: blocked

  a new name can feed one that it replaces:
    - spawn: {entity: taxed, attribute_sets: [Stats], abilities: [TaxedBolt]}
    - set: {entity: taxed, attribute: Mana, base: 20}
    - set: {entity: taxed, attribute: Rage, base: 1}
    - activate: {entity: taxed, ability: TaxedBolt}
    - expect: {taxed.Mana: 5}
