# The next spell that is aimed at the bearer goes to its caster instead. That is decided when the spell
# first acts on the bearer, and holds for the rest of the spell.

pack:
  tags: [Spell, Stunned]

  attribute_sets:
    Life:
      Health: {base: 1000, min: 0}
      Damage: {meta: true, on_execute: [change: {attribute: Health, by: -amount}]}

  effects:
    Reflect:
      duration: infinite
      reactions:
        - ability: {tags: [Spell]}
          if: contains(cast.targets, target)
          steps:
            - redirect: {to: cast.caster}
            - remove: {effects: this}
    Stun: {duration: 5s, grants_tags: [Stunned]}

  abilities:
    Doom:
      tags: [Spell]
      steps:
        - wait: 1s    # In flight.
        - change: {attribute: Damage, of: target, by: target.Health / 10}
        - wait: 1s
        - apply: {effect: Stun, to: target}
    Nova:
      tags: [Spell]
      steps: [change: {attribute: Damage, of: "within(self, 500)", by: 40}]

entities:
  mage: {attribute_sets: [Life], attributes: {Health: 500}, abilities: [Doom, Nova], position: [0, 0]}
  knight: {attribute_sets: [Life], position: [100, 0]}

cases:
  a shield that is raised in flight sends all of the spell back, once:
    - activate: {entity: mage, ability: Doom, targets: [knight]}
    - advance: 500ms
    - apply: {effect: Reflect, target: knight}
    - advance: 1500ms
    - expect: {mage.Health: 450, mage.has(Stunned): true, knight.Health: 1000, knight.has(Stunned): false}
    - activate: {entity: mage, ability: Doom, targets: [knight]}
    - advance: 2s
    - expect: {mage.Health: 450, knight.Health: 900, knight.has(Stunned): true}

  an area spell hits, and does not use it up:
    - apply: {effect: Reflect, target: knight}
    - activate: {entity: mage, ability: Nova}
    - expect: {knight.Health: 960, mage.Health: 500, knight.stacks(Reflect): 1}
