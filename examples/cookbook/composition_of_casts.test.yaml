# Spell steal, echo, reflect and a support, each as its own page has it, in one fight.

pack:
  tags: [Spell.Fire, Echoed]

  attribute_sets:
    Life:
      Health: {base: 1000, min: 0}
      Mana: {base: 100, min: 0}
      Damage: {meta: true, on_execute: [change: {attribute: Health, by: -amount}]}

  properties:
    LastCast: cast

  effects:
    Caster:
      duration: infinite
      reactions:
        - cast: {tags: [Spell]}
          steps: [modify: {properties: {LastCast: cast}}]
    Stolen:
      duration: 30s
      removes: [{effect: Stolen}]    # A new theft replaces the last.
      grants_abilities:
        - ability: snapshot(source_object.LastCast.ability)
          level: snapshot(source_object.LastCast.level)
    Echo:
      duration: infinite
      reactions:
        - cast: {tags: [Spell]}
          steps: [activate: {cast: cast, free: true, after: 300ms, add_tags: [Echoed]}]
        - before: Damage
          outgoing: true
          if: write.has(Echoed)
          steps: [adjust: amount / 2]
    Reflect:
      duration: infinite
      reactions:
        - ability: {tags: [Spell]}
          if: contains(cast.targets, target)
          steps:
            - redirect: {to: cast.caster}
            - remove: {effects: this}
    FireMastery:
      duration: infinite
      reactions:
        - {cast: {tags: [Spell.Fire]}, multiply: {cost: 0.8}, add: {max_targets: 1}}
    Burn:
      duration: 3s
      period: 1s
      tick_on_apply: false
      modifiers: [{attribute: Damage, value: 10 * level}]

  abilities:
    SpellSteal: {cost: {Mana: 10}, steps: [apply: {effect: Stolen, source_object: target}]}
    Fireball:    # At level 2: 200 on impact, and 60 more over 3 seconds.
      tags: [Spell.Fire]
      cost: {Mana: 50}
      targeting: {max_targets: 1}
      steps:
        - wait: 1s
        - change: {attribute: Damage, of: targets, by: 100 * level}
        - apply: {effect: Burn, to: targets}

entities:
  thief: {attribute_sets: [Life], abilities: [SpellSteal], effects: [Caster, Echo, FireMastery]}
  mage: {attribute_sets: [Life], abilities: [{ability: Fireball, level: 2}], effects: [Caster]}
  guard: {attribute_sets: [Life]}
  dummy: {attribute_sets: [Life]}

cases:
  every point of damage and mana is accounted for:
    - activate: {entity: mage, ability: Fireball, targets: [dummy]}
    - activate: {entity: thief, ability: SpellSteal, targets: [mage]}
    - activate: {entity: thief, ability: Fireball, targets: [mage, guard]}
    - expect: {mage.Mana: 100 - 50, thief.Mana: 100 - 10 - 40}
    - apply: {effect: Reflect, target: mage}

    # The mage sends its share of the stolen spell back, which uses the shield up.
    - advance: 1s
    - expect: {thief.Health: 800, mage.Health: 1000, guard.Health: 800, mage.stacks(Reflect): 0}

    # The echo keeps the support's second target, and lands on both at half strength.
    - advance: 300ms
    - expect: {thief.Health: 800, mage.Health: 900, guard.Health: 700}

    - advance: 10s
    - expect:
        dummy.Health: 1000 - 260
        thief.Health: 1000 - 260
        mage.Health: 1000 - 130
        guard.Health: 1000 - 260 - 130
        mage.Mana: 50
        thief.Mana: 50
    - expect_failures: []

  the echo is the one that is reflected:
    - activate: {entity: mage, ability: Fireball, targets: [dummy]}
    - activate: {entity: thief, ability: SpellSteal, targets: [mage]}
    - activate: {entity: thief, ability: Fireball, targets: [mage]}
    - advance: 1100ms
    - apply: {effect: Reflect, target: mage}
    - advance: 10s
    - expect: {mage.Health: 1000 - 260, thief.Health: 1000 - 130, thief.Mana: 50}
