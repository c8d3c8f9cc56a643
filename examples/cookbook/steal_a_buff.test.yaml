# One of the victim's buffs, chosen at random, moves to the thief with its stacks and its time left.
# Any effect with the tag Buff can be stolen.

pack:
  tags: [Buff, Debuff]

  attribute_sets:
    Stats: {Power: 0, Speed: 100}

  effects:
    Might:
      duration: 20s
      tags: [Buff]
      stacking: {limit: 5}
      modifiers: [{attribute: Power, value: 10}]
    Haste: {duration: 10s, tags: [Buff], modifiers: [{attribute: Speed, value: 30}]}
    Slow: {duration: 10s, tags: [Debuff], modifiers: [{attribute: Speed, value: -30}]}

  abilities:
    Steal:
      requires: {nothing_to_steal: size(target.effects_tagged(Buff)) > 0}
      steps:
        - move_effects: {effects: shuffle(target.effects_tagged(Buff)), to: self, count: 1}

entities:
  thief: {attribute_sets: [Stats], abilities: [Steal]}
  victim: {attribute_sets: [Stats]}

cases:
  three stacks move, with the 12 seconds that they have left:
    - apply: {effect: Might, target: victim, stacks: 3}
    - advance: 8s
    - activate: {entity: thief, ability: Steal, targets: [victim]}
    - expect: {thief.Power: 30, thief.remaining(Might): 12, victim.Power: 0, victim.stacks(Might): 0}
    - advance: 12s
    - expect: {thief.Power: 0}

  of two buffs, one moves, and a debuff never does:
    - apply: {effect: Slow, target: victim}
    - apply: {effect: Might, target: victim}
    - apply: {effect: Haste, target: victim}
    - activate: {entity: thief, ability: Steal, targets: [victim]}
    - expect: {size(thief.effects()): 1, size(victim.effects_tagged(Buff)): 1}
    - activate: {entity: thief, ability: Steal, targets: [victim]}
    - expect: {thief.Power: 10, thief.Speed: 130, victim.Speed: 70}
    - activate: {entity: thief, ability: Steal, targets: [victim]}
      refused: requirements
      code: nothing_to_steal
