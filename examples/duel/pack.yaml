# Two mages, each played from a client. Every ability here is predicted, apart from its damage.

tags:
  - Cooldown.Sprint
  - GameplayCue.Bolt.Cast
  - GameplayCue.Charge.Glow
  - GameplayCue.Charge.Release
  - GameplayCue.Damage
  - GameplayCue.Menu
  - GameplayCue.Slide
  - GameplayCue.Sprint
  - Input.Charge
  - State.Casting
  - State.Charging
  - State.Dead
  - State.Sprinting

attribute_sets:
  Mage:
    Health: {base: 100, min: 0}
    Mana: {base: 100, min: 0, max: 100, visible_to: owner}
    Speed: 600
    Haste: 1
    Luck: {base: 7, visible_to: server}
    Damage: {meta: true, on_execute: [change: {attribute: Health, by: -amount}]}

effects:
  Mortal: {duration: infinite, active_while: target.Health <= 0, grants_tags: [State.Dead]}
  Hurt:
    modifiers: [{attribute: Damage, value: values.Amount}]
    cues: [{tag: GameplayCue.Damage, magnitude: values.Amount}]
  Sprinting:
    duration: 3s
    grants_tags: [State.Sprinting]
    modifiers: [{attribute: Speed, op: multiply, value: 1.5}]
    cues: [GameplayCue.Sprint]
  Clarity: {duration: 10s, reactions: [{cast: {ability: Bolt}, multiply: {cost: 0.5}, add: {range: 200}}]}
  SprintCooldown: {duration: 8s, grants_tags: [Cooldown.Sprint]}

abilities:
  Bolt:
    blocked_by_tags: [State.Dead]
    grants_tags: [State.Casting]
    cost: {Mana: 30}
    cooldown: 2 / self.Haste
    targeting: {range: 1000, max_targets: 1, filter: self.is_enemy(it)}
    steps:
      - cue: GameplayCue.Bolt.Cast
      - wait: 300ms
      - apply: {effect: Hurt, to: target, values: {Amount: 20}}

  Sprint:
    blocked_by_tags: [State.Dead]
    cost: {Mana: 10}
    cooldown_effect: SprintCooldown
    steps: [apply: Sprinting]

  # A client can send this before it has heard whether its Sprint was accepted.
  Slide:
    requires_tags: [State.Sprinting]
    cost: {Mana: 5}
    steps: [cue: GameplayCue.Slide]

  # The release opens a second window. Arbiter, not the client, measures how long it was held.
  ChargedShot:
    blocked_by_tags: [State.Dead]
    grants_tags: [State.Charging]
    cues: [GameplayCue.Charge.Glow]
    cost: {Mana: 25}
    cooldown: 1s
    targeting: {range: 1000, max_targets: 1, filter: self.is_enemy(it)}
    steps:
      - wait_input: {for: release, timeout: 10s}
        else: [abort]
      - let: {power: "10 + 20 * min(waited, 2)"}
      - commit
      - cue: GameplayCue.Charge.Release
      - wait_targets: {timeout: 1s}
        then: [apply: {effect: Hurt, to: target, values: {Amount: power}}]

  Menu:
    execution: local_only
    steps: [cue: GameplayCue.Menu]

archetypes:
  Mage:
    replication: mixed
    attribute_sets: [Mage]
    abilities: [Bolt, Sprint, Slide, Menu, {ability: ChargedShot, input: Input.Charge}]
    effects: [Mortal]
