# A wall of fire burns whatever touches it. An aura with no radius has its bearer's shape, and anyone's
# shape counts, so oil catches fire by its edge. Burning oil then burns what touches it in turn.

pack:
  tags: [Burning]

  attribute_sets:
    Life:
      Health: {base: 1000, min: 0}
      Damage: {meta: true, on_execute: [change: {attribute: Health, by: -amount}]}

  effects:
    Flames: {duration: infinite, aura: {effect: Burn}}
    Burn:
      duration: infinite
      period: 1s
      tick_on_apply: false
      grants_tags: [Burning]
      modifiers: [{attribute: Damage, value: 10}]
    Flammable: {extends: Flames, active_while: target.has(Burning)}

  archetypes:
    WallOfFire: {shape: "rectangle(600, 100)", effects: [Flames], lifespan: 10s}
    Oil: {shape: circle(200), effects: [Flammable]}

  abilities:
    RaiseWall:
      parameters: {at: point, along: point}
      steps: [spawn: {archetype: WallOfFire, position: at, facing: along}]

entities:
  mage: {abilities: [RaiseWall]}
  along: {attribute_sets: [Life], position: [0, 290]}
  beside: {attribute_sets: [Life], position: [60, 0]}

cases:
  it burns one who stands 290 along it, and not one 60 beside it:
    - activate: &wall {entity: mage, ability: RaiseWall, parameters: {at: "point(0, 0, 0)", along: "point(0, 1, 0)"}}
    - advance: 1s
    - expect: {along.Health: 990, beside.Health: 1000}

  oil that was there first catches fire:
    - spawn: {entity: oil, archetype: Oil, position: [250, 0]}
    - expect: {oil.has(Burning): false}
    - activate: *wall
    - expect: {oil.has(Burning): true, beside.has(Burning): true}

  so does oil that comes later, if its edge touches:
    - activate: *wall
    - spawn: {entity: oil, archetype: Oil, position: [251, 0]}
    - expect: {oil.has(Burning): false}
    - move: {entity: oil, position: [250, 0]}
    - expect: {oil.has(Burning): true}
