# Rules that set each other off: long chains finish, and endless ones are undone whole.

pack:
  tags: [Event.Count, Event.Rally, Event.Fork, State.Flicker, State.Busy]
  attribute_sets:
    Stats:
      X: 0
      Mana: 10
      Loop: {meta: true, on_execute: [{change: {attribute: X, by: 1}}, {change: {attribute: Loop, by: 1}}]}
  effects:
    Again: {duration: 5s, modifiers: [{attribute: X, value: 1}], on_apply: [{apply: {effect: Again}}]}
    Flicker: {duration: infinite, active_while: not target.has(State.Flicker), grants_tags: [State.Flicker]}
    Bomb: {duration: 1s, grants_tags: [State.Busy], on_end: [{change: {attribute: Loop, by: 1}}]}
    BadTick: {duration: infinite, period: 1s, tick_on_apply: false, modifiers: [{attribute: Loop, value: 1}]}
    Regen: {duration: 3s, period: 1s, tick_on_apply: false, modifiers: [{attribute: Mana, value: 1}]}
  abilities:
    Count:
      instancing: per_execution
      triggers: [{event: Event.Count}]
      steps:
        - change: {attribute: X, by: 1}
        - if: event.amount > 1
          then: [{send: {event: Event.Count, amount: event.amount - 1}}]
    Rally:
      instancing: per_execution
      triggers: [{event: Event.Rally}]
      steps: [{change: {attribute: X, by: 1}}, {send: {event: Event.Rally, to: event.source}}]
    Fork:
      instancing: per_execution
      triggers: [{event: Event.Fork}]
      steps:
        - change: {attribute: X, by: 1}
        - if: event.amount > 0
          then:
            - send: {event: Event.Fork, amount: event.amount - 1}
            - send: {event: Event.Fork, amount: event.amount - 1}
    Spin:
      cost: {Mana: 5}
      cooldown: 9s
      grants_tags: [State.Busy]
      steps: [{apply: {effect: Regen}}, {if: self.X == 0, then: [{change: {attribute: Loop, by: 1}}]}]
    LateSpin:
      grants_tags: [State.Busy]
      steps: [{change: {attribute: X, by: 1}}, {wait: 1s}, {change: {attribute: Loop, by: 1}}, {wait: 9s}]

entities:
  a: {attribute_sets: [Stats], abilities: [Count, Rally, Fork, Spin, LateSpin]}
  b: {attribute_sets: [Stats], abilities: [Rally]}

cases:
  a long chain that ends is allowed:
    - send: {event: Event.Count, target: a, amount: 100}
    - expect: {a.X: 100}

  two thousand reactions to one command are allowed:
    - send: {event: Event.Fork, target: a, amount: 10}
    - expect: {a.X: 2047}

  a chain that is shallow but vast is undone:
    - {send: {event: Event.Fork, target: a, amount: 40}, refused: budget_exceeded}
    - expect: {a.X: 0, a.running(Fork): 0}

  a chain between two entities is undone on both:
    - {send: {event: Event.Rally, target: a, source: b}, refused: budget_exceeded}
    - expect: {a.X: 0, b.X: 0}

  an effect that applies itself without end is undone:
    - {apply: {effect: Again, target: a}, refused: budget_exceeded}
    - expect: {a.X: 0, a.stacks(Again): 0}

  an effect that inhibits itself is refused:
    - {apply: {effect: Flicker, target: a}, refused: budget_exceeded}
    - expect: {a.stacks(Flicker): 0, a.has(State): false}

  an undone activation leaves no cost, cooldown, tag or timer:
    - {activate: {entity: a, ability: Spin}, refused: budget_exceeded}
    - advance: 3s
    - expect: {a.Mana: 10, a.X: 0, a.has(State.Busy): false}
    - set: {entity: a, attribute: X, base: 1}
    - activate: {entity: a, ability: Spin}

  an undone removal leaves the effect and its timer:
    - apply: {effect: Bomb, target: a}
    - {remove: {effect: Bomb, target: a}, refused: budget_exceeded}
    - expect: {a.has(State.Busy): true, a.remaining(Bomb): 1}

  an expiry that runs away is undone, yet the effect ends and time goes on:
    - apply: {effect: Bomb, target: a}
    - apply: {effect: Regen, target: a}
    - advance: 3s
    - expect: {a.X: 0, a.has(State.Busy): false, a.Mana: 13}

  a tick that runs away is undone and other ticks go on:
    - apply: {effect: BadTick, target: a}
    - apply: {effect: Regen, target: a}
    - advance: 3s
    - expect: {a.X: 0, a.Mana: 13}

  a run that runs away after a wait ends and keeps its earlier work:
    - activate: {entity: a, ability: LateSpin}
    - advance: 1s
    - expect: {a.X: 1, a.running(LateSpin): 0, a.has(State.Busy): false}
