# All the damage that is still to come is dealt at once. Each tick is a real one, so shields and
# lifesteal see it.

pack:
  tags: [Dot]

  attribute_sets:
    Life:
      Health: {base: 1000, min: 0}
      Damage: {meta: true, on_execute: [change: {attribute: Health, by: -amount}]}

  effects:
    Poison:
      duration: 10s
      period: 1s
      tick_on_apply: false
      tags: [Dot]
      stacking: {limit: 5}
      modifiers: [{attribute: Damage, value: 10}]
    Burn:
      duration: 6s
      period: 2s
      tick_on_apply: false
      tags: [Dot]
      modifiers: [{attribute: Damage, value: 30}]

  abilities:
    Detonate: {steps: [advance_effects: target.effects_tagged(Dot)]}
    Fan: {steps: [advance_effects: {effects: target.effects_tagged(Dot), by: 2s}]}

entities:
  mage: {abilities: [Detonate, Fan]}
  victim: {attribute_sets: [Life]}

cases:
  the other 200 come at that instant, and both end:
    - apply: {effect: Poison, source: mage, target: victim, stacks: 2}
    - apply: {effect: Burn, source: mage, target: victim}
    - advance: 3500ms
    - expect: {victim.Health: 910, "sum(victim.effects(), it.ticks)": 9}
    - activate: {entity: mage, ability: Detonate, targets: [victim]}
    - expect: {victim.Health: 710, size(victim.effects()): 0}

  two seconds of each come early, and the total is the same:
    - apply: {effect: Poison, source: mage, target: victim}
    - advance: 500ms
    - activate: {entity: mage, ability: Fan, targets: [victim]}
    - expect: {victim.Health: 980, victim.remaining(Poison): 7.5}
    - advance: 10s
    - expect: {victim.Health: 900}
