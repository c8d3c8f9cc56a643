# Ticks, and ties in time. Writing a digit to Note appends it to Log.

pack:
  tags: [State.Off, State.Burning]
  attribute_sets:
    Stats:
      X: 0
      Power: 1
      Log: 0
      Note: {meta: true, on_execute: [{change: {attribute: Log, by: self.Log * 9 + amount}}]}
  effects:
    Eager:
      duration: values.D
      period: values.P
      grants_tags: [State.Burning]
      modifiers: [{attribute: X, value: 1}]
    Lazy: {duration: values.D, period: values.P, tick_on_apply: false, modifiers: [{attribute: X, value: 1}]}
    Live: {duration: infinite, period: 1s, modifiers: [{attribute: X, value: 12 / source.Power}]}
    Fixed: {duration: infinite, period: source.Power, modifiers: [{attribute: X, value: snapshot(source.Power)}]}
    Keep:
      duration: infinite
      period: 2s
      active_while: not target.has(State.Off)
      modifiers: [{attribute: X, value: 1}]
    Reset:
      duration: infinite
      period: 2s
      period_on_resume: reset
      active_while: not target.has(State.Off)
      modifiers: [{attribute: X, value: 1}]
    TickNow:
      duration: infinite
      period: 2s
      period_on_resume: tick
      active_while: not target.has(State.Off)
      modifiers: [{attribute: X, value: 1}]
    Ticker: {duration: infinite, period: values.P, tick_on_apply: false, modifiers: [{attribute: Note, value: level}]}
    Fuse: {duration: values.D, on_expire: [{change: {attribute: Note, by: level}}]}
    Last:
      duration: 1s
      period: 1s
      on_execute: [{change: {attribute: Note, by: 1 + target.count(State.Burning)}}]
      on_expire: [{change: {attribute: Note, by: 5}}]
      grants_tags: [State.Burning]
    Quit:
      duration: 2s
      period: 1s
      tick_on_apply: false
      modifiers: [{attribute: X, value: 1}]
      on_execute: [{if: target.X >= 2, then: [{remove: {effect: Quit}}]}]
      on_remove: [{change: {attribute: Note, by: 3}}]
      on_expire: [{change: {attribute: Note, by: 4}}]
    Fill: {duration: infinite, period: 1s, remove_when: target.X >= 3, modifiers: [{attribute: X, value: 1}]}
    Might: {duration: 1s, modifiers: [{attribute: Power, value: 1}]}
    Pester: {duration: infinite, period: 1s, on_execute: [{change: {attribute: X, by: 1, of: source}}]}
  abilities:
    Later: {steps: [{wait: 2s}, {change: {attribute: Note, by: 7}}]}

entities:
  a: {attribute_sets: [Stats], abilities: [Later]}
  b: {attribute_sets: [Stats]}

cases:
  ticks come at once, each period and at expiry, and write the base:
    - apply: {effect: Eager, target: a, values: {D: 3, P: 1}}
    - expect: {a.X: 1, a.base.X: 1, a.has(State.Burning): true}
    - advance: 999ms
    - expect: {a.X: 1}
    - advance: 1ms
    - expect: {a.X: 2}
    - advance: 9s
    - expect: {a.X: 4, a.has(State.Burning): false}

  without the tick on application the first comes a period later:
    - apply: {effect: Lazy, target: a, values: {D: 3, P: 1}}
    - expect: {a.X: 0}
    - advance: 9s
    - expect: {a.X: 3}

  there are no partial ticks:
    - apply: {effect: Lazy, target: a, values: {D: 2.5, P: 1}}
    - apply: {effect: Lazy, target: b, values: {D: 3, P: 10}}
    - advance: 20s
    - expect: {a.X: 2, b.X: 0}

  a period that does not round evenly keeps its last tick:
    - apply: {effect: Lazy, target: a, values: {D: 2, P: 2 / 3}}
    - apply: {effect: Lazy, target: b, values: {D: 1, P: 0.1}}
    - advance: 2s
    - expect: {a.X: 3, b.X: 10}

  early removal neither ticks nor undoes:
    - apply: {effect: Eager, target: a, values: {D: 5, P: 1}}
    - advance: 2.5s
    - remove: {effect: Eager, target: a}
    - advance: 5s
    - expect: {a.X: 3}

  a tick reads afresh, and one that fails is skipped:
    - apply: {effect: Live, source: b, target: a}
    - set: {entity: b, attribute: Power, base: 0}
    - advance: 1s
    - expect: {a.X: 12}
    - set: {entity: b, attribute: Power, base: 4}
    - advance: 1s
    - expect: {a.X: 15}

  ticks go on from the last values of a source that has left:
    - apply: {effect: Live, source: b, target: a}
    - set: {entity: b, attribute: Power, base: 4}
    - despawn: {entity: b}
    - advance: 2s
    - expect: {a.X: 18}

  ticks stop when the target leaves:
    - apply: {effect: Pester, source: a, target: b}
    - despawn: {entity: b}
    - advance: 5s
    - expect: {a.X: 1}

  the period and snapshots are read at application:
    - apply: {effect: Fixed, target: a}
    - set: {entity: a, attribute: Power, base: 50}
    - advance: 3s
    - expect: {a.X: 4}

  by default a resumed effect keeps its schedule and makes nothing up:
    - apply: {effect: Keep, target: a}
    - add_tag: {entity: a, tag: State.Off}
    - advance: 5s
    - remove_tag: {entity: a, tag: State.Off}
    - expect: {a.X: 1}
    - advance: 1s
    - expect: {a.X: 2}

  a reset period starts over on resuming:
    - apply: {effect: Reset, target: a}
    - add_tag: {entity: a, tag: State.Off}
    - advance: 5s
    - remove_tag: {entity: a, tag: State.Off}
    - advance: 1.9s
    - expect: {a.X: 1}
    - advance: 0.1s
    - expect: {a.X: 2}

  resuming can tick at once and then start over:
    - apply: {effect: TickNow, target: a}
    - add_tag: {entity: a, tag: State.Off}
    - advance: 5s
    - remove_tag: {entity: a, tag: State.Off}
    - expect: {a.X: 2}
    - advance: 1.9s
    - expect: {a.X: 2}
    - advance: 0.1s
    - expect: {a.X: 3}

  an effect that lands inhibited does not tick:
    - add_tag: {entity: a, tag: State.Off}
    - apply: {effect: Keep, target: a}
    - advance: 10s
    - expect: {a.X: 0, a.stacks(Keep): 1}

  a tick due at expiry runs first, with the tags still held:
    - apply: {effect: Last, target: a}
    - advance: 1s
    - expect: {a.Log: 225}

  ties run ticks first and then go in order of scheduling:
    - apply: {effect: Fuse, target: a, level: 1, values: {D: 2}}
    - activate: {entity: a, ability: Later}
    - apply: {effect: Ticker, target: a, level: 4, values: {P: 2}}
    - advance: 1s
    - apply: {effect: Fuse, target: a, level: 2, values: {D: 1}}
    - apply: {effect: Ticker, target: a, level: 3, values: {P: 1}}
    - advance: 1s
    - expect: {a.Log: 43172}

  a tick sees a buff that ends at the same moment on another entity:
    - apply: {effect: Might, target: b}
    - apply: {effect: Live, source: b, target: a}
    - advance: 2s
    - expect: {a.X: 24}

  one advance runs timers in order of time:
    - apply: {effect: Fuse, target: a, level: 1, values: {D: 3}}
    - apply: {effect: Ticker, target: a, level: 2, values: {P: 2}}
    - apply: {effect: Fuse, target: a, level: 3, values: {D: 1}}
    - advance: 4s
    - expect: {a.Log: 3212}

  a last tick that removes its effect ends it early:
    - apply: {effect: Quit, target: a}
    - advance: 5s
    - expect: {a.X: 2, a.Log: 3}

  a tick can meet its own remove_when:
    - apply: {effect: Fill, target: a}
    - advance: 9s
    - expect: {a.X: 3, a.stacks(Fill): 0}
