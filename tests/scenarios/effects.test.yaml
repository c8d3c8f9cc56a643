# Lifetimes, live reads, conditions, immunity and hooks. Writing a digit to Note appends it to Log.

pack:
  tags: [Debuff.Poison.Strong, Debuff.Slow, State.A, State.B, State.C, State.Off, Cue.Spark]
  attribute_sets:
    Stats:
      X: 0
      Y: 0
      Power: 10
      Log: 0
      Note: {meta: true, on_execute: [{change: {attribute: Log, by: self.Log * 9 + amount}}]}
    Other: {Z: 0}
  effects:
    Timed: {duration: target.Power, modifiers: [{attribute: X, value: level}], cues: [Cue.Spark]}
    Might: {duration: 1s, modifiers: [{attribute: Power, value: 5}]}
    Follow: {duration: infinite, modifiers: [{attribute: X, value: source.Power + target.Y}]}
    Relay: {duration: infinite, modifiers: [{attribute: Y, value: source.X}]}
    Mixed: {duration: infinite, modifiers: [{attribute: X, value: snapshot(target.Y) + target.Power}]}
    Watch:
      duration: infinite
      modifiers:
        - attribute: X
          value: source.count(State) + 10 * source.stacks(Might) + 100 * source.running(Hold)
    Tether: {duration: infinite, modifiers: [{attribute: X, value: "distance(source, target)"}]}
    Leash: {duration: infinite, remove_when: "distance(source, target) > 5"}
    Inverse: {duration: infinite, modifiers: [{attribute: X, value: 100 / source.Power}]}
    Partly: {modifiers: [{attribute: Z, value: 1}, {attribute: X, value: 1}]}
    Picky: {duration: 5s, apply_if: source.Power > target.Power, grants_tags: [State.A]}
    Switched:
      duration: 5s
      active_while: not target.has(State.Off)
      modifiers: [{attribute: X, value: target.Power}]
      grants_tags: [State.A]
      grants_abilities: [Gift]
      immunity: [Debuff]
      on_apply: [{change: {attribute: Note, by: 1}}]
      on_end: [{change: {attribute: Note, by: 2}}]
    Second: {duration: infinite, active_while: target.has(State.A), grants_tags: [State.B]}
    Third: {duration: infinite, active_while: not target.has(State.B), grants_tags: [State.C]}
    Hooked:
      duration: 2s
      remove_when: target.Y > 0
      tags: [Debuff.Slow]
      on_apply: [{change: {attribute: Note, by: 1}}]
      on_expire: [{change: {attribute: Note, by: 2}}]
      on_remove: [{change: {attribute: Note, by: 3}}]
      on_end: [{change: {attribute: Note, by: 4}}]
    Strike:
      modifiers: [{attribute: Note, value: 1}]
      on_execute: [{change: {attribute: Note, by: 2}}]
      on_apply: [{change: {attribute: Note, by: 3}}]
    Poison: {duration: 5s, period: 1s, tags: [Debuff.Poison.Strong], modifiers: [{attribute: X, value: 1}]}
    Slow: {duration: 5s, grants_tags: [Debuff.Slow], stacking: {by: target}}
    Sting: {tags: [Debuff.Poison], modifiers: [{attribute: Y, value: 1}]}
    Ward: {duration: 2s, immunity: [Debuff]}
    NarrowWard: {duration: 2s, immunity: [Debuff.Poison.Strong]}
    Cleanse: {removes: [Debuff], apply_if: target.Power > 0}
    Stance: {duration: infinite, tags: [State.C], removes: [State.C], modifiers: [{attribute: X, value: level}]}
    Maybe: {chance: values.P, modifiers: [{attribute: X, value: 1}]}
    Coins: {duration: 399s, period: 1s, on_execute: [{apply: {effect: Maybe, values: {P: 0.25}}}]}
    Fleeting:
      duration: 5s
      period: 1s
      grants_tags: [State.A]
      on_apply: [{remove: {effect: Fleeting}}, {change: {attribute: Note, by: 2}}]
      on_end: [{remove: {effect: Fleeting}}, {change: {attribute: Note, by: 1}}]
    Phoenix:
      duration: 1s
      on_expire: [{change: {attribute: X, by: 1}}, {apply: {effect: Phoenix}}]
    Parting:
      duration: 1s
      grants_tags: [State.A]
      modifiers: [{attribute: Power, value: 5}]
      on_end:
        - change: {attribute: X, by: target.Power + target.count(State.A)}
        - change: {attribute: Y, by: snapshot(source.Power) + values.V + level}
    Parent: {on_apply: [{apply: {effect: Child}}]}
    Child: {modifiers: [{attribute: X, value: source.Power * level}]}
  abilities:
    Hold: {steps: [{wait: 2s}]}
    Gift: {steps: [{wait: 9s}]}

entities:
  a: {attribute_sets: [Stats], position: [0, 0, 0]}
  b: {attribute_sets: [Stats], attributes: {Power: 20}, abilities: [Hold], position: [3, 4, 0]}

cases:
  a duration is read once and ends on time:
    - apply: {effect: Timed, target: a}
    - set: {entity: a, attribute: Power, base: 99}
    - advance: 9.999999s
    - expect: {a.X: 1}
    - advance: 0.000001s
    - expect: {a.X: 0}

  a duration that comes to nothing is refused:
    - set: {entity: a, attribute: Power, base: 0}
    - apply: {effect: Timed, target: a}
      refused: invalid_time

  an infinite effect ends only by removal:
    - apply: {effect: Follow, target: a}
    - advance: 30d
    - expect: {a.X: 10}
    - remove: {effect: Follow, target: a}
    - remove: {effect: Follow, target: a}
    - expect: {a.X: 0}

  a lasting modifier follows both entities:
    - apply: {effect: Follow, source: b, target: a}
    - apply: {effect: Might, target: b}
    - set: {entity: a, attribute: Y, base: 1}
    - expect: {a.X: 26}
    - advance: 1s
    - expect: {a.X: 21}

  live reads carry through a chain of entities:
    - apply: {effect: Relay, source: a, target: b}
    - apply: {effect: Follow, source: b, target: a}
    - set: {entity: b, attribute: Power, base: 7}
    - expect: {b.Y: 7}

  a snapshot fixes only its own part:
    - set: {entity: a, attribute: Y, base: 1}
    - apply: {effect: Mixed, target: a}
    - set: {entity: a, attribute: Y, base: 500}
    - set: {entity: a, attribute: Power, base: 30}
    - expect: {a.X: 31}

  a lasting modifier follows tags, stacks and runs:
    - apply: {effect: Watch, source: b, target: a}
    - add_tag: {entity: b, tag: State.A}
    - apply: {effect: Might, target: b}
    - activate: {entity: b, ability: Hold}
    - expect: {a.X: 111}
    - advance: 2s
    - expect: {a.X: 1}

  modifiers and conditions follow positions:
    - apply: {effect: Tether, source: b, target: a}
    - apply: {effect: Leash, source: b, target: a}
    - move: {entity: a, position: [3, 0, 0]}
    - expect: {a.X: 4, a.stacks(Leash): 1}
    - move: {entity: b, position: [3, 9, 0]}
    - expect: {a.X: 9, a.stacks(Leash): 0}

  a source that has left keeps its last values:
    - apply: {effect: Might, target: b}
    - apply: {effect: Follow, source: b, target: a}
    - despawn: {entity: b}
    - advance: 5s
    - set: {entity: a, attribute: Y, base: 1}
    - expect: {a.X: 26}

  a source that has left keeps its last position:
    - apply: {effect: Tether, source: b, target: a}
    - despawn: {entity: b}
    - move: {entity: a, position: [3, 0, 0]}
    - expect: {a.X: 4}

  a command about an entity that has left is refused:
    - despawn: {entity: b}
    - apply: {effect: Might, target: b}
      refused: missing_entity

  a live modifier that fails keeps its last value and recovers:
    - apply: {effect: Inverse, source: b, target: a}
    - set: {entity: b, attribute: Power, base: 0}
    - expect: {a.X: 5, b.Power: 0}
    - set: {entity: b, attribute: Power, base: 50}
    - expect: {a.X: 2}

  a modifier on an attribute that the target lacks is skipped:
    - apply: {effect: Partly, target: a}
    - expect: {a.X: 1}

  apply_if is tested once:
    - apply: {effect: Picky, source: a, target: b}
      refused: requirements
    - apply: {effect: Picky, source: b, target: a}
    - set: {entity: b, attribute: Power, base: 0}
    - expect: {a.has(State.A): true, b.has(State.A): false}

  an inhibited effect gives nothing and its time runs on:
    - apply: {effect: Switched, target: a}
    - activate: {entity: a, ability: Gift}
    - add_tag: {entity: a, tag: State.Off}
    - expect: {a.X: 0, a.has(State.A): false, a.granted(Gift): false, a.running(Gift): 0}
    - apply: {effect: Sting, target: a}
    - set: {entity: a, attribute: Power, base: 3}
    - advance: 2s
    - remove_tag: {entity: a, tag: State.Off}
    - expect: {a.X: 3, a.has(State.A): true, a.granted(Gift): true, a.remaining(Switched): 3, a.Log: 1}
    - apply: {effect: Sting, target: a}
      refused: immune

  an effect may land and expire inhibited:
    - add_tag: {entity: a, tag: State.Off}
    - add_tag: {entity: a, tag: State.A}
    - apply: {effect: Switched, target: a}
    - expect: {a.stacks(Switched): 1, a.X: 0}
    - advance: 5s
    - expect: {a.stacks(Switched): 0, a.count(State.A): 1, a.Log: 12}

  inhibition cascades:
    - apply: {effect: Third, target: a}
    - apply: {effect: Second, target: a}
    - apply: {effect: Switched, target: a}
    - expect: {a.has(State.B): true, a.has(State.C): false}
    - add_tag: {entity: a, tag: State.Off}
    - expect: {a.has(State.B): false, a.has(State.C): true}

  removing a loose tag spares a granted one:
    - apply: {effect: Switched, target: a}
    - remove_tag: {entity: a, tag: State.A}
    - expect: {a.count(State.A): 1}

  expiry runs on_expire and then on_end:
    - apply: {effect: Hooked, target: a}
    - expect: {a.has(Debuff): false}
    - advance: 2s
    - expect: {a.Log: 124}

  every early end runs on_remove and then on_end:
    - apply: {effect: Hooked, target: a}
    - remove: {effect: Hooked, target: a}
    - apply: {effect: Hooked, target: b}
    - set: {entity: b, attribute: Y, base: 1}
    - advance: 2s
    - expect: {a.Log: 134, b.Log: 134}

  an effect that already meets remove_when is refused:
    - set: {entity: a, attribute: Y, base: 1}
    - apply: {effect: Hooked, target: a}
      refused: requirements
    - expect: {a.Log: 0}

  an instant effect writes, executes and then runs on_apply:
    - apply: {effect: Strike, target: a}
    - expect: {a.Log: 123}

  immunity matches what an effect is and what it grants, while it lasts:
    - apply: {effect: Slow, target: a}
    - apply: {effect: Ward, target: a}
    - {apply: {effect: Poison, target: a}, refused: immune}
    - {apply: {effect: Slow, target: a}, refused: immune}
    - {apply: {effect: Sting, target: a}, refused: immune}
    - advance: 2s
    - apply: {effect: Slow, target: a}
    - expect: {a.stacks(Slow): 2, a.X: 0, a.Y: 0}

  immunity spares a broader tag and what is already there:
    - apply: {effect: Poison, target: a}
    - apply: {effect: NarrowWard, target: a}
    - apply: {effect: Sting, target: a}
    - advance: 1s
    - expect: {a.X: 2, a.Y: 1}

  removes takes whole stacks early, by either kind of tag:
    - apply: {effect: Slow, target: a}
    - apply: {effect: Slow, target: a}
    - apply: {effect: Hooked, target: a}
    - apply: {effect: Might, target: a}
    - apply: {effect: Cleanse, target: a}
    - expect: {a.stacks(Slow): 0, a.Log: 134, a.stacks(Might): 1}

  a refused effect removes nothing:
    - apply: {effect: Slow, target: a}
    - set: {entity: a, attribute: Power, base: 0}
    - {apply: {effect: Cleanse, target: a}, refused: requirements}
    - expect: {a.stacks(Slow): 1}

  removes spares the effect that does the removing:
    - apply: {effect: Stance, target: a, level: 2}
    - apply: {effect: Stance, target: a, level: 5}
    - expect: {a.X: 5}

  a chance of zero never lands and a chance of one always does:
    - {apply: {effect: Maybe, target: a, values: {P: 0}}, refused: chance}
    - apply: {effect: Maybe, target: a, values: {P: 1}}
    - expect: {a.X: 1}

  a chance is rolled for each attempt:
    - apply: {effect: Coins, target: a}
    - advance: 399s
    - expect: {a.X > 60 and a.X < 140: true}

  a hook may remove its own effect, which ends once:
    - apply: {effect: Fleeting, target: a}
    - advance: 5s
    - expect: {a.Log: 12, a.stacks(Fleeting): 0, a.has(State.A): false}

  an effect may apply itself again as it expires:
    - apply: {effect: Phoenix, target: a}
    - advance: 3.5s
    - expect: {a.X: 3, a.stacks(Phoenix): 1, a.remaining(Phoenix): 0.5}

  an ending hook sees the effect gone but keeps what it captured:
    - apply: {effect: Parting, source: b, target: a, level: 3, values: {V: 100}}
    - set: {entity: b, attribute: Power, base: 0}
    - advance: 1s
    - expect: {a.X: 10, a.Y: 123}

  what a hook applies inherits the level and the source:
    - apply: {effect: Parent, source: b, target: a, level: 3}
    - expect: {a.X: 60, b.X: 0}
