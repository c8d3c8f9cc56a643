# Everyone remembers its last spell. A thief is granted that ability, at that level, for 30 seconds.

pack:
  tags: [Spell]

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

  abilities:
    SpellSteal:
      requires: {nothing_cast: exists(target.LastCast)}
      steps: [apply: {effect: Stolen, source_object: target}]
    Frostbolt:
      tags: [Spell]
      cost: {Mana: 30}
      steps: [change: {attribute: Damage, of: target, by: 100 * level}]
    Meteor:
      tags: [Spell]
      cost: {Mana: 60}
      steps: [wait: 2s, change: {attribute: Damage, of: target, by: 50 * level}]

entities:
  thief: {attribute_sets: [Life], abilities: [SpellSteal]}
  enemy:
    attribute_sets: [Life]
    effects: [Caster]
    abilities: [Frostbolt, {ability: Meteor, level: 3}]

cases:
  the last spell, at its level, from the thief's own mana:
    - activate: {entity: enemy, ability: Frostbolt, targets: [thief]}
    - activate: {entity: enemy, ability: Meteor, targets: [thief]}
    - activate: {entity: thief, ability: SpellSteal, targets: [enemy]}
    - expect: {thief.abilities(): "list(SpellSteal, Meteor)", thief.level(Meteor): 3}
    - activate: {entity: thief, ability: Meteor, targets: [enemy]}
    - expect: {thief.Mana: 40, enemy.Mana: 10, enemy.Health: 1000}
    - advance: 2s
    - expect: {enemy.Health: 850}
    - advance: 28s
    - expect: {thief.granted(Meteor): false}

  a second theft replaces the first:
    - activate: {entity: thief, ability: SpellSteal, targets: [enemy]}
      refused: requirements
      code: nothing_cast
    - activate: {entity: enemy, ability: Meteor, targets: [thief]}
    - activate: {entity: thief, ability: SpellSteal, targets: [enemy]}
    - activate: {entity: enemy, ability: Frostbolt, targets: [thief]}
    - activate: {entity: thief, ability: SpellSteal, targets: [enemy]}
    - expect: {thief.granted(Meteor): false, thief.granted(Frostbolt): true}
