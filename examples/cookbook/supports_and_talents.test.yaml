# A talent changes every ability that has a tag. The abilities know nothing of it.

pack:
  tags: [Spell.Fire, Projectile]

  attribute_sets:
    Life:
      Health: {base: 1000, min: 0}
      Mana: {base: 100, min: 0}
      Damage: {meta: true, on_execute: [change: {attribute: Health, by: -amount}]}

  effects:
    FireMastery:
      duration: infinite
      reactions:
        - {cast: {tags: [Spell.Fire]}, multiply: {cost: 0.8}, add: {max_targets: 1}}
    HeavyShot:
      duration: infinite
      reactions:
        - {cast: {tags: [Projectile]}, multiply: {cost: 1.5}}
    Quicken:    # For the next spell only.
      duration: 10s
      reactions:
        - cast: {tags: [Spell]}
          multiply: {waits: 0.5, cooldown: 0.25}
          add: {range: 400}
          steps: [remove: {effects: this}]

  abilities:
    Fireball:
      tags: [Spell.Fire, Projectile]
      cost: {Mana: 50}
      cooldown: 8s
      targeting: {range: 600, max_targets: 1}
      steps: [wait: 2s, change: {attribute: Damage, of: targets, by: 100}]

entities:
  mage: {attribute_sets: [Life], abilities: [Fireball], position: [0, 0], player: ann}
  ogre: {attribute_sets: [Life], position: [500, 0]}
  troll: {attribute_sets: [Life], position: [0, 500]}
  drake: {attribute_sets: [Life], position: [1000, 0]}

cases:
  with the first, exactly 40 mana will do, and there can be two targets:
    - set: {entity: mage, attribute: Mana, base: 40}
    - can_activate: {entity: mage, ability: Fireball, targets: [ogre]}
      refused: cost
    - apply: {effect: FireMastery, target: mage}
    - can_activate: {entity: mage, ability: Fireball, targets: [ogre, troll]}
    - activate: {entity: mage, ability: Fireball, targets: [ogre, troll]}
      by: ann
    - advance: 2s
    - expect: {mage.Mana: 0, ogre.Health: 900, troll.Health: 900}

  with both, it costs 60:
    - apply: {effect: FireMastery, target: mage}
    - apply: {effect: HeavyShot, target: mage}
    - activate: {entity: mage, ability: Fireball, targets: [ogre]}
    - expect: {mage.Mana: 40}

  cooldown, range and waits change for one cast:
    - activate: {entity: mage, ability: Fireball, targets: [drake]}
      refused: invalid_target
    - apply: {effect: Quicken, target: mage}
    - activate: {entity: mage, ability: Fireball, targets: [drake]}
    - expect: {mage.cooldown(Fireball): 2, mage.stacks(Quicken): 0}
    - advance: 1s
    - expect: {drake.Health: 900}
    - advance: 1s
    - activate: {entity: mage, ability: Fireball, targets: [ogre]}
    - expect: {mage.cooldown(Fireball): 8}
