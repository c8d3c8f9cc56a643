pack:
  attribute_sets:
    Magazine: {Ammo: 1}
  ability_sets:
    Gun: {attribute_sets: [Magazine]}
  archetypes:
    Gunner: {ability_sets: [Gun], attributes: {Ammo: 6}}
  effects:
    Bond: {duration: infinite, remove_when: not present(source)}

entities:
  a: {archetype: Gunner}
  b: {ability_sets: [Gun], attributes: {Ammo: 4}}

cases:
  an attribute that an ability set gives can have a starting value:
    - expect: {a.Ammo: 6, b.Ammo: 4}

  an effect can end as its source leaves:
    - apply: {effect: Bond, source: b, target: a}
    - expect: {a.stacks(Bond): 1}
    - despawn: {entity: b}
    - expect: {a.stacks(Bond): 0}
