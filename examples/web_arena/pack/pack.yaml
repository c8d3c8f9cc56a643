# Two fighters and a shrine. A client predicts costs, cooldowns and its own sprint. It cannot check
# range, and hears late of a stun, so both lead to rollbacks.

tags:
  - Ability.Cast
  - Cooldown.Shrine
  - Debuff.Burning
  - Event.Overlap
  - GameplayCue.Bash
  - GameplayCue.Bolt
  - GameplayCue.Damage
  - State.Helpless.Down
  - State.Helpless.Stunned
  - State.Sprinting

attribute_sets:
  Fighter:
    Health:
      base: 100
      min: 0
      max: 100
      on_change:
        - {if: self.Health <= 0, then: [apply: Down]}
    Energy: {base: 100, min: 0, max: 100}
    Speed: 200
    Power: 18
    Armor: 20
    Damage:
      meta: true
      on_execute:
        - if: not self.has(State.Helpless.Down)
          then:
            - let: {dealt: amount * 100 / (100 + self.Armor)}
            - change: {attribute: Health, by: -dealt}
            - cue: {tag: GameplayCue.Damage, magnitude: dealt}

effects:
  Recovery:
    duration: infinite
    period: 1s
    modifiers: [{attribute: Energy, value: 8}]

  BoltHit:
    modifiers: [{attribute: Damage, value: source.Power}]

  Burning:
    duration: 4s
    period: 1s
    tick_on_apply: false
    stacking: {by: target, limit: 3}
    grants_tags: [Debuff.Burning]
    modifiers: [{attribute: Damage, value: 1.2}]

  Stunned:
    duration: 2s
    grants_tags: [State.Helpless.Stunned]
    cancels: [Ability.Cast]
    modifiers:
      - {attribute: Speed, op: override, value: 0}
      - {attribute: Armor, value: -20}

  Sprinting:
    duration: 2s
    grants_tags: [State.Sprinting]
    modifiers: [{attribute: Speed, op: multiply, value: 1.8}]

  Down:
    duration: 3s
    grants_tags: [State.Helpless.Down]
    cancels: [Ability.Cast]
    modifiers: [{attribute: Speed, op: override, value: 0}]
    on_expire: [change: {attribute: Health, by: 100}]

  ShrineCooldown: {duration: 10s, grants_tags: [Cooldown.Shrine]}

abilities:
  Bolt:
    display: {text: Hurts your rival and sets it burning.}
    tags: [Ability.Cast]
    blocked_by_tags: [State.Helpless]
    cost: {Energy: 20}
    cooldown: 1s
    targeting: {range: 400, max_targets: 1, filter: self.is_enemy(it)}
    steps:
      - cue: GameplayCue.Bolt
      - wait: 300ms
      - apply: {effect: BoltHit, to: target}
      - apply: {effect: Burning, to: target}

  Bash:
    display: {text: Stuns your rival and strips its armor.}
    blocked_by_tags: [State.Helpless]
    cost: {Energy: 30}
    cooldown: 5s
    targeting: {range: 200, max_targets: 1, filter: self.is_enemy(it)}
    steps:
      - cue: GameplayCue.Bash
      - apply: {effect: Stunned, to: target}

  Sprint:
    display: {text: Makes you run faster for a moment.}
    blocked_by_tags: [State.Helpless]
    cost: {Energy: 15}
    cooldown: 4s
    steps: [apply: Sprinting]

  Drink:
    blocked_by_tags: [State.Helpless]
    requires: {unhurt: self.Health < 100}
    steps: [change: {attribute: Health, by: 35}]

  # The game server reports an overlap by sending this event, with the fighter as its source.
  Bless:
    triggers: [event: Event.Overlap]
    cooldown_effect: ShrineCooldown
    steps: [add_items: {item: Potion, to: event.source}]

items:
  Potion: {stack: 9, use: Drink, display: {text: Gives you back some health.}}

containers:
  Belt: {slots: 1, visible_to: owner}

archetypes:
  Fighter:
    attribute_sets: [Fighter]
    abilities: [Bolt, Bash, Sprint]
    effects: [Recovery]
    containers: [Belt]
    items: [Potion]
  Shrine:
    display: {text: Stand on it while it is lit to get a potion.}
    abilities: [Bless]
