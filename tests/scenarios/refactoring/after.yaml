attribute_sets:
  Life:
    MaxHealth: 100
    Strength: {derived: self.MaxHealth / 10}
    Health:
      base: 50
      on_change: [{if: self.Health <= 0, then: [destroy: self]}]
  Smithing: {Skill: 0}
  Magazine: {Ammo: 30}
  Battery: {Charge: 5}
effects:
  Poison: {duration: 1h}
abilities:
  Cast: {steps: [change: {attribute: Skill, by: level}, wait: 5s]}
  Bolt: {steps: [change: {attribute: Skill, by: level}]}
  Aim: {}
ability_sets:
  Kit: {abilities: [Cast]}
  Gun: {attribute_sets: [Magazine]}
  Lamp: {attribute_sets: [Battery]}
  Scope: {abilities: [Aim]}
items:
  Rifle: {equipped: [Scope, Gun]}
containers:
  Hand: {slots: 1, equips: true}
archetypes:
  Hero: {attribute_sets: [Life, Smithing], ability_sets: [Kit], abilities: [Bolt], containers: [Hand], items: [{item: Rifle, container: Hand}]}
upgrade:
  shift: [Health]
