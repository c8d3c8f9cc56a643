# Abilities started by events and tags. Writing a digit to Note appends it to Log.

pack:
  tags: [Event.Hit.Critical, Event.Pay, Event.Ping, Event.Stop, Event.Late, State.Wet.Soaked, State.Lit, Ability.Channel]
  attribute_sets:
    Stats:
      X: 0
      Y: 0
      Power: 1
      Log: 0
      Note: {meta: true, on_execute: [{change: {attribute: Log, by: self.Log * 9 + amount}}]}
  effects:
    Rain: {duration: 1s, grants_tags: [State.Wet.Soaked]}
    Lamp: {duration: infinite, grants_abilities: [Shine, OnHit]}
    Curse: {on_apply: [{send: {event: Event.Hit, amount: level}}]}
  abilities:
    OnHit:
      triggers: [{event: Event.Hit}]
      steps:
        - change: {attribute: Note, by: 1}
        - change: {attribute: X, by: event.amount * event.source.Power, of: event.target}
    OnCritical: {triggers: [{event: Event.Hit.Critical}], steps: [{change: {attribute: Note, by: 2}}]}
    Paid: {triggers: [{event: Event.Pay}], cost: {Power: 1}, steps: [{change: {attribute: X, by: 1}}]}
    Late:
      triggers: [{event: Event.Late}]
      steps: [{wait: 1s}, {change: {attribute: X, by: event.amount + event.source.Power}}]
    Strike: {steps: [{send: {event: Event.Hit, to: targets, amount: 5}}]}
    Call:
      steps: [{change: {attribute: Note, by: 1}}, {send: {event: Event.Ping}}, {change: {attribute: Note, by: 3}}]
    Answer:
      triggers: [{event: Event.Ping}]
      steps: [{change: {attribute: Note, by: 2}}, {send: {event: Event.Ping}}, {wait: 1s}, {change: {attribute: Note, by: 4}}]
    Channel:
      tags: [Ability.Channel]
      grants_tags: [State.Lit]
      steps: [{send: {event: Event.Stop}}, {change: {attribute: Y, by: 1}}, {wait: 1s}]
    Stop: {triggers: [{event: Event.Stop}], cancels: [Ability.Channel], steps: [end]}
    Shiver:
      instancing: per_execution
      triggers: [{tag_added: State.Wet}]
      steps: [{change: {attribute: Y, by: 1}}, {wait: 5s}]
    Shine:
      triggers: [{tag_present: State.Lit}]
      steps: [{change: {attribute: Y, by: 1}}, {wait: 5s}, {change: {attribute: Y, by: 10}}]
    Unset:
      triggers: [{event: Event.Ping}]
      steps: [{change: {attribute: X, by: 1 + event.values.Bonus}}, {change: {attribute: Y, by: 1}}]

entities:
  a: {attribute_sets: [Stats], abilities: [OnHit, OnCritical, Paid, Late, Call, Answer, Shiver, Shine]}
  b: {attribute_sets: [Stats], attributes: {Power: 3}, abilities: [Strike, Channel, Stop, Unset]}

cases:
  an event carries its source, target and amount:
    - send: {event: Event.Hit, target: a, source: b, amount: 4}
    - expect: {a.X: 12, a.Log: 1}

  an event tries its own tag and then each parent:
    - send: {event: Event.Hit.Critical, target: a}
    - expect: {a.Log: 21}

  an event that starts nothing is still accepted:
    - send: {event: Event, target: a}
    - send: {event: Event.Hit, target: b}
    - expect: {a.Log: 0}

  a triggered ability passes the usual checks:
    - send: {event: Event.Pay, target: a}
    - send: {event: Event.Pay, target: a}
    - expect: {a.X: 1, a.Power: 0}

  an ability sends as its owner and an effect as its source:
    - activate: {entity: b, ability: Strike, targets: [a]}
    - expect: {a.X: 15}
    - apply: {effect: Curse, source: b, target: a, level: 2}
    - expect: {a.X: 21}

  the event survives a wait and the departure of its source:
    - send: {event: Event.Late, target: a, source: b, amount: 4}
    - despawn: {entity: b}
    - advance: 1s
    - expect: {a.X: 7}

  a missing event value fails only its step:
    - send: {event: Event.Ping, target: b}
    - expect: {b.X: 0, b.Y: 1}

  a triggered ability runs up to its first wait before the next step:
    - activate: {entity: a, ability: Call}
    - expect: {a.Log: 123}
    - advance: 1s
    - expect: {a.Log: 1234}

  a sender that its own event cancels stops there:
    - activate: {entity: b, ability: Channel}
    - expect: {b.Y: 0, b.running(Channel): 0, b.has(State.Lit): false}

  an ability granted twice is triggered once:
    - apply: {effect: Lamp, target: a}
    - send: {event: Event.Hit, target: a}
    - expect: {a.Log: 1}

  tag_added fires when the tag first appears and survives its loss:
    - apply: {effect: Rain, target: a}
    - apply: {effect: Rain, target: a}
    - advance: 1s
    - expect: {a.Y: 1, a.running(Shiver): 1}
    - add_tag: {entity: a, tag: State.Wet}
    - expect: {a.Y: 2}

  tag_present is cancelled when the last count goes:
    - add_tag: {entity: a, tag: State.Lit}
    - add_tag: {entity: a, tag: State.Lit}
    - remove_tag: {entity: a, tag: State.Lit}
    - expect: {a.running(Shine): 1}
    - remove_tag: {entity: a, tag: State.Lit}
    - advance: 5s
    - expect: {a.Y: 1}

  tag_present starts when granted while the tag is held:
    - add_tag: {entity: b, tag: State.Lit}
    - apply: {effect: Lamp, target: b}
    - advance: 20s
    - expect: {b.Y: 11}

  the game server may activate a triggered ability directly:
    - activate: {entity: a, ability: OnCritical}
    - expect: {a.Log: 2}
