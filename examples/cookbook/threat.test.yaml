# Each boss has a table of threat. It turns to another only past 110% of its victim's threat, or when
# its victim is dead or gone. An entity that has left the world drops out of the table by itself.

pack:
  attribute_sets:
    Life:
      Health: {base: 1000, min: 0}
      Damage: {meta: true, on_execute: [change: {attribute: Health, by: -amount}]}

  properties:
    Threat: {type: map, key: entity, of: number, limit: 40, visible_to: server}
    Victim: entity

  formulas:
    Top: first(sort(filter(keys(self.Threat), it.Health > 0), -get(self.Threat, it)))
    Held: present(self.Victim) and self.Victim.Health > 0
    Pulled: exists(Top) and (not Held or get(self.Threat, Top) * 10 > get(self.Threat, self.Victim, 0) * 11)

  effects:
    Strike: {modifiers: [{attribute: Damage, value: values.Amount}]}
    Wary:
      duration: infinite
      reactions:
        - after: Damage
          steps:
            - modify: {properties: {Threat: "put(target.Threat, write.source, get(target.Threat, write.source, 0) + amount)"}}

  abilities:
    Hunt:
      activation: on_grant
      steps:
        - repeat: 1000000
          do: [wait_until: Pulled, modify: {properties: {Victim: Top}}]
    Taunt:
      steps:
        - let: {most: "sum(take_last(sort(values(target.Threat), it), 1), it)"}
        - modify: {entity: target, properties: {Threat: "put(target.Threat, self, most)", Victim: self}}

  archetypes:
    Boss: {attribute_sets: [Life], attributes: {Health: 100000}, effects: [Wary], abilities: [Hunt]}

entities:
  ogre: {archetype: Boss}
  drake: {archetype: Boss}
  tank: {attribute_sets: [Life], abilities: [Taunt]}
  mage: {attribute_sets: [Life]}
  rogue: {attribute_sets: [Life]}

cases:
  the mage pulls at 1,101, and a taunt takes the boss back:
    - apply: {effect: Strike, source: tank, target: ogre, values: {Amount: 1000}}
    - apply: {effect: Strike, source: mage, target: ogre, values: {Amount: 1100}}
    - expect: {ogre.Victim: tank}
    - apply: {effect: Strike, source: mage, target: ogre, values: {Amount: 1}}
    - expect: {ogre.Victim: mage}
    - activate: {entity: tank, ability: Taunt, targets: [ogre]}
    - expect: {ogre.Victim: tank, ogre.Threat: "map(tank, 1101, mage, 1101)"}

  each boss has its own table:
    - apply: {effect: Strike, source: tank, target: ogre, values: {Amount: 10}}
    - apply: {effect: Strike, source: mage, target: drake, values: {Amount: 500}}
    - expect: {ogre.Victim: tank, drake.Victim: mage, size(ogre.Threat): 1}

  the next highest takes over from one who dies or leaves:
    - apply: {effect: Strike, source: tank, target: ogre, values: {Amount: 1000}}
    - apply: {effect: Strike, source: rogue, target: ogre, values: {Amount: 200}}
    - apply: {effect: Strike, source: mage, target: ogre, values: {Amount: 600}}
    - apply: {effect: Strike, source: ogre, target: tank, values: {Amount: 1000}}
    - expect: {ogre.Victim: mage}
    - despawn: {entity: mage}
    - expect: {ogre.Victim: rogue, ogre.Threat: "map(tank, 1000, rogue, 200)"}
