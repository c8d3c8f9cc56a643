# Damage over time spreads to those nearby as it stands: with its snapshot, its time left and the
# moment of its next tick.

pack:
  tags: [Dot]

  attribute_sets:
    Life:
      Health: {base: 1000, min: 0}
      Power: 100
      Damage: {meta: true, on_execute: [change: {attribute: Health, by: -amount}]}

  effects:
    Poison:
      duration: 10s
      period: 1s
      tick_on_apply: false
      tags: [Dot]
      modifiers: [{attribute: Damage, value: 0.1 * snapshot(source.Power)}]
    Burn:
      extends: Poison
      duration: 6s
      period: 2s
      modifiers: [{attribute: Damage, value: 0.3 * snapshot(source.Power)}]

  abilities:
    Spread:
      steps:
        - copy_effects:
            effects: filter(target.effects_tagged(Dot), it.source == self)
            to: without(within(target, 300), self)

entities:
  mage: {attribute_sets: [Life], abilities: [Spread], position: [0, 0]}
  rival: {attribute_sets: [Life]}
  victim: {attribute_sets: [Life], position: [100, 0]}
  neighbour: {attribute_sets: [Life], position: [200, 0]}

cases:
  the neighbour takes what is left, at the old Power:
    - apply: {effect: Poison, source: mage, target: victim}
    - apply: {effect: Burn, source: mage, target: victim}
    - set: {entity: mage, attribute: Power, base: 500}
    - advance: 4s
    - activate: {entity: mage, ability: Spread, targets: [victim]}
    - expect: {neighbour.remaining(Poison): 6, neighbour.remaining(Burn): 2, neighbour.Health: 1000}
    - advance: 10s
    - expect: {neighbour.Health: 1000 - 90, victim.Health: 1000 - 190}

  another caster's poison stays where it is:
    - apply: {effect: Poison, source: rival, target: victim}
    - activate: {entity: mage, ability: Spread, targets: [victim]}
    - expect: {neighbour.stacks(Poison): 0}
