# Each stacking policy, and what a stack does to magnitudes.

pack:
  tags: [State.Marked, State.Off]
  attribute_sets:
    Stats: {X: 0, Y: 0, Power: 1, M: 100, D: 100, C: 100, F: 100, O: 100}
  effects:
    Alone: {duration: 10s, modifiers: [{attribute: X, value: 10}]}
    Plain:
      duration: 10s
      stacking: {}
      grants_tags: [State.Marked]
      modifiers: [{attribute: X, value: 10}]
      on_apply: [{change: {attribute: Y, by: 1}}]
      on_end: [{change: {attribute: Y, by: 100 * stacks}}]
    PerSource: {duration: 10s, stacking: {by: source, limit: 2}, modifiers: [{attribute: X, value: 10}]}
    Ops:
      duration: infinite
      stacking: {by: target}
      modifiers:
        - {attribute: X, value: stacks}
        - {attribute: M, op: multiply, value: 1.1}
        - {attribute: D, op: divide, value: 2}
        - {attribute: C, op: compound, value: 1.1}
        - {attribute: F, op: add_final, value: 5}
        - {attribute: O, op: override, value: 7}
    Kept: {duration: 10s, stacking: {duration: keep}}
    Extended: {duration: 10s, stacking: {duration: extend, limit: 2}}
    Newest:
      duration: infinite
      stacking: {limit: 2}
      modifiers:
        - {attribute: X, value: level + values.V + source.Power}
        - {attribute: Y, value: snapshot(source.Power)}
    Dot: {duration: 10s, period: 2s, stacking: {}, modifiers: [{attribute: X, value: 1}]}
    LazyDot: {duration: 10s, period: 2s, tick_on_apply: false, stacking: {}, modifiers: [{attribute: X, value: 1}]}
    SteadyDot: {duration: 10s, period: 2s, stacking: {period: keep}, modifiers: [{attribute: X, value: 1}]}
    Fading:
      duration: 5s
      stacking: {expiry: remove_one}
      modifiers: [{attribute: X, value: 10}]
      on_expire: [{change: {attribute: Y, by: 1}}]
    FadingDot:
      duration: 2s
      period: 1s
      tick_on_apply: false
      stacking: {expiry: remove_one}
      modifiers: [{attribute: X, value: 1}]
    Endless: {duration: 5s, stacking: {expiry: refresh}, on_end: [{change: {attribute: Y, by: 1}}]}
    Refreshing:
      duration: 10s
      stacking: {limit: 1, on_overflow: [{change: {attribute: Y, by: 1}}]}
    Denying:
      duration: 10s
      stacking: {limit: 1, overflow: deny, on_overflow: [{change: {attribute: Y, by: 1}}]}
      modifiers: [{attribute: X, value: level}]
      on_apply: [{change: {attribute: Y, by: 10}}]
    Clearing:
      duration: 10s
      stacking: {limit: 2, overflow: clear, on_overflow: [{change: {attribute: Y, by: target.X}}]}
      modifiers: [{attribute: X, value: 10}]
      on_remove: [{change: {attribute: Y, by: 100}}]
    Switched:
      duration: 10s
      stacking: {}
      active_while: not target.has(State.Off)
      modifiers: [{attribute: X, value: 10}]
    Pair: {duration: 10s, stacking: {}, active_while: stacks >= 2, grants_tags: [State.Marked]}
    Burst: {duration: 10s, stacking: {}, remove_when: stacks >= 3, on_remove: [{change: {attribute: Y, by: stacks}}]}

entities:
  a: {attribute_sets: [Stats]}
  b: {attribute_sets: [Stats], attributes: {Power: 100}}

cases:
  without stacking each application stands alone:
    - apply: {effect: Alone, target: a}
    - advance: 4s
    - apply: {effect: Alone, target: a}
    - expect: {a.X: 20}
    - advance: 6s
    - expect: {a.X: 10}

  by default sources share one stack that refreshes and expires whole:
    - apply: {effect: Plain, target: a}
    - advance: 4s
    - apply: {effect: Plain, target: a, source: b}
    - advance: 9s
    - expect: {a.X: 20, a.count(State.Marked): 1, a.Y: 2}
    - advance: 1s
    - expect: {a.X: 0, a.has(State.Marked): false, a.Y: 202}

  stacking by source gives each source its own limit and timer:
    - apply: {effect: PerSource, target: a}
    - apply: {effect: PerSource, target: a}
    - apply: {effect: PerSource, target: a}
    - advance: 4s
    - apply: {effect: PerSource, target: a, source: b}
    - expect: {a.X: 30}
    - advance: 6s
    - expect: {a.X: 10}

  each operation scales with the stack in its own way:
    - apply: {effect: Ops, target: a}
    - apply: {effect: Ops, target: a}
    - apply: {effect: Ops, target: a}
    - expect: {a.X: 9, a.M: 130, a.D: 25, a.C: 133.1, a.F: 115, a.O: 7}
    - remove: {effect: Ops, target: a, stacks: 1}
    - expect: {a.X: 4, a.C: 121}

  a restack can keep or extend the time left, even at the limit:
    - apply: {effect: Kept, target: a}
    - apply: {effect: Extended, target: a}
    - advance: 4s
    - apply: {effect: Kept, target: a}
    - apply: {effect: Extended, target: a}
    - expect: {a.remaining(Kept): 6, a.stacks(Kept): 2, a.remaining(Extended): 16}
    - apply: {effect: Extended, target: a}
    - expect: {a.remaining(Extended): 26, a.stacks(Extended): 2}

  a restack takes the newest level, source and values:
    - apply: {effect: Newest, target: a, level: 9, values: {V: 90}}
    - apply: {effect: Newest, target: a, source: b, level: 2, values: {V: 10}}
    - expect: {a.X: 224, a.Y: 200}
    - set: {entity: a, attribute: Power, base: 5}
    - set: {entity: b, attribute: Power, base: 200}
    - expect: {a.X: 424, a.Y: 200}

  a refused restack leaves the stack as it was:
    - apply: {effect: Newest, target: a, values: {V: 1}}
    - {apply: {effect: Newest, target: a, source: b}, refused: missing_value}
    - expect: {a.X: 3, a.stacks(Newest): 1}

  a period reset repeats the tick on application:
    - apply: {effect: Dot, target: a}
    - advance: 1s
    - apply: {effect: Dot, target: a}
    - advance: 1s
    - expect: {a.X: 3}
    - advance: 1s
    - expect: {a.X: 5}

  a period reset adds no tick where application has none:
    - apply: {effect: LazyDot, target: a}
    - advance: 1s
    - apply: {effect: LazyDot, target: a}
    - advance: 1s
    - expect: {a.X: 0}
    - advance: 1s
    - expect: {a.X: 2}

  a kept period neither ticks nor moves:
    - apply: {effect: SteadyDot, target: a}
    - advance: 1s
    - apply: {effect: SteadyDot, target: a}
    - expect: {a.X: 1}
    - advance: 1s
    - expect: {a.X: 3}

  a stack can expire one at a time, and ends only with the last:
    - apply: {effect: Fading, target: a}
    - apply: {effect: Fading, target: a}
    - advance: 5s
    - expect: {a.X: 10, a.remaining(Fading): 5, a.Y: 0}
    - advance: 5s
    - expect: {a.X: 0, a.Y: 1}

  a tick comes before the loss of a stack:
    - apply: {effect: FadingDot, target: a}
    - apply: {effect: FadingDot, target: a}
    - advance: 9s
    - expect: {a.X: 6}

  a stack that refreshes on expiry never ends by itself:
    - apply: {effect: Endless, target: a}
    - apply: {effect: Endless, target: a}
    - advance: 21s
    - expect: {a.stacks(Endless): 2, a.remaining(Endless): 4, a.Y: 0}

  by default an overflow refreshes and runs its steps:
    - apply: {effect: Refreshing, target: a}
    - expect: {a.Y: 0}
    - advance: 4s
    - apply: {effect: Refreshing, target: a}
    - expect: {a.stacks(Refreshing): 1, a.remaining(Refreshing): 10, a.Y: 1}

  a denied overflow changes only what its steps do:
    - apply: {effect: Denying, target: a}
    - advance: 4s
    - {apply: {effect: Denying, target: a, level: 5}, refused: overflow}
    - expect: {a.X: 1, a.remaining(Denying): 6, a.Y: 11}

  a clearing overflow runs its steps, removes the stack and denies:
    - apply: {effect: Clearing, target: a}
    - apply: {effect: Clearing, target: a}
    - {apply: {effect: Clearing, target: a}, refused: overflow}
    - expect: {a.X: 0, a.Y: 120}
    - apply: {effect: Clearing, target: a}
    - expect: {a.X: 10}

  removing some stacks leaves the timer, and removing too many ends it:
    - apply: {effect: Plain, target: a}
    - apply: {effect: Plain, target: a}
    - advance: 4s
    - remove: {effect: Plain, target: a, stacks: 1}
    - expect: {a.X: 10, a.remaining(Plain): 6, a.Y: 2}
    - remove: {effect: Plain, target: a, stacks: 5}
    - expect: {a.X: 0, a.Y: 102}

  an inhibited effect still stacks:
    - apply: {effect: Switched, target: a}
    - add_tag: {entity: a, tag: State.Off}
    - apply: {effect: Switched, target: a}
    - expect: {a.X: 0}
    - remove_tag: {entity: a, tag: State.Off}
    - expect: {a.X: 20}

  active_while follows the stack count:
    - apply: {effect: Pair, target: a}
    - expect: {a.has(State.Marked): false}
    - apply: {effect: Pair, target: a}
    - expect: {a.has(State.Marked): true}
    - remove: {effect: Pair, target: a, stacks: 1}
    - expect: {a.has(State.Marked): false}

  remove_when follows the stack count:
    - apply: {effect: Burst, target: a}
    - apply: {effect: Burst, target: a}
    - apply: {effect: Burst, target: a}
    - expect: {a.stacks(Burst): 0, a.Y: 3}
