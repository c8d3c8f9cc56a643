# A game whose next version moves things about.
clocks: [Turn]
attribute_sets:
  Life:
    MaxHealth: 100
    Strength: 10
    Health:
      base: 100
      on_change: [{if: self.Health <= 0, then: [destroy: self]}]
  Smithing: {Skill: 0}
  Magazine: {Ammo: 30}
  Battery: {Charge: 5}
effects:
  Poison: {clock: Turn, duration: 3}
abilities:
  Cast: {steps: [change: {attribute: Skill, by: level}, wait: 5s]}
  Bolt: {steps: [change: {attribute: Skill, by: level}]}
  Aim: {}
ability_sets:
  Job: {attribute_sets: [Smithing]}
  Gun: {attribute_sets: [Magazine]}
  Lamp: {attribute_sets: [Battery]}
items:
  Rifle: {equipped: [Gun, Lamp]}
containers:
  Hand: {slots: 1, equips: true}
archetypes:
  Hero: {attribute_sets: [Life], ability_sets: [Job], abilities: [Cast], containers: [Hand], items: [{item: Rifle, container: Hand}]}
