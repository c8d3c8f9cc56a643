# Each spell is cast again, free, after 0.3 seconds. The repeat carries a tag, which halves all the
# damage that comes of it. Reactions do not hear a repeat, so it has no echo of its own.

pack:
  tags: [Spell, Echoed]

  attribute_sets:
    Life:
      Health: {base: 1000, min: 0}
      Mana: {base: 100, min: 0}
      Damage: {meta: true, on_execute: [change: {attribute: Health, by: -amount}]}

  effects:
    Echo:
      duration: infinite
      reactions:
        - cast: {tags: [Spell]}
          steps: [activate: {cast: cast, free: true, after: 300ms, add_tags: [Echoed]}]
        - before: Damage
          outgoing: true
          if: write.has(Echoed)
          steps: [adjust: amount / 2]
    Chill: {modifiers: [{attribute: Damage, value: 100}]}

  abilities:
    Frostbolt:
      tags: [Spell]
      cost: {Mana: 30}
      cooldown: 5s
      steps: [apply: {effect: Chill, to: target}]
    Volley:
      tags: [Spell]
      steps:
        - repeat: 3
          do: [change: {attribute: Damage, of: target, by: 10}, wait: 500ms]

entities:
  mage: {attribute_sets: [Life], abilities: [Frostbolt, Volley], effects: [Echo]}
  ogre: {attribute_sets: [Life]}

cases:
  150 damage for 30 mana:
    - activate: {entity: mage, ability: Frostbolt, targets: [ogre]}
    - advance: 299ms
    - expect: {ogre.Health: 900}
    - advance: 1ms
    - expect: {ogre.Health: 850, mage.Mana: 70, mage.cooldown(Frostbolt): 4.7}
    - advance: 10s
    - expect: {ogre.Health: 850}

  a volley is echoed while it is still going:
    - activate: {entity: mage, ability: Volley, targets: [ogre]}
    - advance: 10s
    - expect: {ogre.Health: 1000 - 45}
