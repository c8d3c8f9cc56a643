pack:
  tags: [Buff, Dot]
  attribute_sets:
    Stats: {Power: 10, Taken: 0, Moves: 0}
  properties:
    Kept: {type: list, of: spec}
  effects:
    Might:
      duration: 10s
      tags: [Buff]
      stacking: {limit: 4}
      variables: {charge: snapshot(source.Power)}
      modifiers: [{attribute: Power, value: 1}]
      on_end: [{if: reason == 'moved', then: [change: {attribute: Moves, by: 1}]}]
    Rot: {duration: 5s, period: 2s, partial_tick: true, tags: [Dot], modifiers: [{attribute: Taken, value: values.By}]}
    Drip: {duration: infinite, period: 1s, tick_on_apply: false, tags: [Dot], modifiers: [{attribute: Taken, value: 1}]}
    Ring: {duration: infinite, tags: [Buff]}
    Ward: {duration: infinite, immunity: [Buff]}
    Watch: {duration: infinite, modifiers: [{attribute: Moves, value: "100 * sum(target.effects_tagged(Buff), it.stacks)"}]}
  ability_sets:
    Gear: {effects: [Ring]}
  abilities:
    Take: {steps: [move_effects: {effects: target.effects(), to: self, as: got}], result: {count: size(got)}}
    TakeOne: {steps: [move_effects: {effects: target.effects(), to: self, stacks: 1, remaining: 3s, source: self}]}
    Copy: {steps: [copy_effects: {effects: self.effects_tagged(Dot), to: target}]}
    Later:
      steps:
        - let: {seen: target.effects()}
        - wait: 6s
        - edit: {effects: seen, remaining: each.remaining + size(seen)}
    Hurry: {steps: [advance_effects: {effects: target.effects(), by: 3s}]}
    Finish: {steps: [advance_effects: target.effects()]}
    Swap:
      steps:
        - let: {mine: "select(self.effects(), it.spec)", theirs: "select(target.effects(), it.spec)"}
        - remove: {effects: "append(self.effects(), target.effects())"}
        - {for_each: {in: mine, as: one}, do: [apply: {spec: one, to: target}]}
        - {for_each: {in: theirs, as: one}, do: [apply: {spec: one}]}
    Blink: {cooldown: 10s, charges: 3}
    Mark:
      steps: [modify: {properties: {Kept: "select(append(self.effects(), self.effects(ability(Blink).cooldown)), it.spec)"}}]
    Rewind:
      steps:
        - remove: {effects: self.effects()}
        - {for_each: {in: self.abilities(), as: known}, do: [{if: exists(known.cooldown), then: [remove: {effect: known.cooldown}]}]}
        - {for_each: {in: self.Kept, as: one}, do: [apply: {spec: one}]}
    DrawOut: {steps: [edit: {effects: target.effects(), rate: each.rate / 2, period: each.period / 2}]}
    DropShortest: {steps: [remove: {effects: "first(sort(target.effects(), it.remaining))"}]}

entities:
  a: {attribute_sets: [Stats], abilities: [Take, TakeOne, Copy, Later, Hurry, Finish, DropShortest, Swap, Blink, Mark, Rewind, DrawOut]}
  b: {attribute_sets: [Stats]}

cases:
  all that one has can be read:
    - apply: {effect: Rot, source: a, target: b, level: 3, values: {By: 4}}
    - advance: 500ms
    - expect:
        first(b.effects()).effect: effect(Rot)
        first(b.effects()).source: a
        first(b.effects()).target: b
        first(b.effects()).level: 3
        first(b.effects()).value(By): 4
        first(b.effects()).duration: 5
        first(b.effects()).remaining: 4.5
        first(b.effects()).period: 2
        first(b.effects()).next_tick: 1.5
        first(b.effects()).has(Dot): true
        b.effects(Might): list()

  a move keeps variables and the source, and tells the old one why it ended:
    - set: {entity: b, attribute: Power, base: 40}
    - apply: {effect: Might, target: b, stacks: 2}
    - {activate: {entity: a, ability: Take, targets: [b]}, result: {count: 1}}
    - expect: {first(a.effects()).variable(charge): 40, first(a.effects()).source: b, a.Power: 12, b.Moves: 1}

  part of a stack moves:
    - apply: {effect: Might, target: b, stacks: 3}
    - activate: {entity: a, ability: TakeOne, targets: [b]}
    - expect: {a.stacks(Might): 1, a.remaining(Might): 3, first(a.effects()).source: a, b.stacks(Might): 2, b.remaining(Might): 10}

  what does not land stays:
    - apply: {effect: Ward, target: a}
    - apply: {effect: Might, target: b}
    - {activate: {entity: a, ability: Take, targets: [b]}, result: {count: 0}}
    - expect: {b.stacks(Might): 1}

  what a set gave stays:
    - grant: {entity: b, set: Gear}
    - {activate: {entity: a, ability: Take, targets: [b]}, result: {count: 0}}
    - expect: {b.stacks(Ring): 1, first(b.effects()).loose: false}

  a copy ticks with its original, and not as it lands:
    - apply: {effect: Rot, target: a, values: {By: 10}}
    - advance: 1500ms
    - activate: {entity: a, ability: Copy, targets: [b]}
    - expect: {a.Taken: 10, b.Taken: 0}
    - advance: 500ms
    - expect: {a.Taken: 20, b.Taken: 10}
    - advance: 5s
    - expect: {a.Taken: 35, b.Taken: 25}

  a list survives a wait, without those that have ended:
    - apply: {effect: Rot, target: b, values: {By: 1}}
    - apply: {effect: Might, target: b}
    - activate: {entity: a, ability: Later, targets: [b]}
    - advance: 6s
    - expect: {b.remaining(Might): 5}

  running an effect out gives its partial tick too:
    - apply: {effect: Rot, target: b, values: {By: 10}}
    - activate: {entity: a, ability: Finish, targets: [b]}
    - expect: {b.Taken: 35, b.effects(): list()}

  an endless effect is hurried by a time, and is never run out:
    - apply: {effect: Drip, target: b}
    - activate: {entity: a, ability: Hurry, targets: [b]}
    - expect: {b.Taken: 3}
    - activate: {entity: a, ability: Finish, targets: [b]}
    - expect: {b.Taken: 3, b.stacks(Drip): 1}

  two swap their stacks of one effect:
    - apply: {effect: Might, target: a, stacks: 3}
    - advance: 4s
    - apply: {effect: Might, target: b}
    - grant: {entity: b, set: Gear}
    - activate: {entity: a, ability: Swap, targets: [b]}
    - expect: {a.stacks(Might): 1, a.remaining(Might): 10, b.stacks(Might): 3, b.remaining(Might): 6, a.stacks(Ring): 0, b.stacks(Ring): 1}

  effects and charges are kept, and come back as they were, in another world too:
    - apply: {effect: Might, target: a}
    - apply: {effect: Rot, target: a, values: {By: 10}}
    - activate: {entity: a, ability: Blink}
    - activate: {entity: a, ability: Blink}
    - advance: 1500ms
    - activate: {entity: a, ability: Mark}
    - advance: 30s
    - set: {entity: a, attribute: Power, base: 99}
    - transfer: {entity: a}
    - activate: {entity: a, ability: Rewind}
    - expect: {a.remaining(Might): 8.5, "a.variable(Might, charge)": 10, a.charges(Blink): 1, a.Taken: 35}
    - advance: 500ms
    - expect: {a.Taken: 45}
    - advance: 17s
    - expect: {a.charges(Blink): 2}

  an effect is drawn out at the same pace:
    - apply: {effect: Rot, target: b, values: {By: 10}}
    - advance: 1s
    - activate: {entity: a, ability: DrawOut, targets: [b]}
    - advance: 1s
    - expect: {b.Taken: 20}
    - advance: 6s
    - expect: {b.Taken: 50, b.stacks(Rot): 1}

  a game server changes a period:
    - apply: {effect: Drip, target: b}
    - advance: 500ms
    - edit: {target: b, effect: Drip, period: 4s}
    - expect: {first(b.effects()).next_tick: 2}
    - advance: 6s
    - expect: {b.Taken: 2}

  one is chosen by sorting:
    - apply: {effect: Might, target: b}
    - apply: {effect: Rot, target: b, values: {By: 1}}
    - activate: {entity: a, ability: DropShortest, targets: [b]}
    - expect: {"select(b.effects(), it.effect)": list(effect(Might))}

  a modifier follows a list of effects:
    - apply: {effect: Watch, target: b}
    - apply: {effect: Might, target: b, stacks: 2}
    - expect: {b.Moves: 200}
    - advance: 10s
    - expect: {b.Moves: 0}
