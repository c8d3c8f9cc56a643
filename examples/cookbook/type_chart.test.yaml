# A chart of 18 types by 18, kept in a sheet. A move's damage is multiplied for each of its target's types.

pack:
  tags:
    [Type.Normal, Type.Fire, Type.Water, Type.Electric, Type.Grass, Type.Ice, Type.Fighting, Type.Poison, Type.Ground,
     Type.Flying, Type.Psychic, Type.Bug, Type.Rock, Type.Ghost, Type.Dragon, Type.Dark, Type.Steel, Type.Fairy]

  attribute_sets:
    Life: {Health: {base: 1000, min: 0}}

  tables:
    Chart:
      file: sheets/type_chart.csv
      columns: {Attack: {type: tag, prefix: Type.}}
      across: {type: tag, prefix: Type., default: 1}
    Moves:
      columns: {Name: ability, Type: {type: tag, prefix: Type.}, Power: number}
      rows:
        - {Name: RockSlide, Type: Rock, Power: 100}
        - {Name: Quake, Type: Ground, Power: 100}
        - {Name: LeafBlade, Type: Grass, Power: 100}

  abilities:
    $Name:
      from: Moves
      steps:
        - let: {factor: "product(target.tags(Type), Chart($Type, it))"}
        - change: {attribute: Health, of: target, by: -$Power * factor}

entities:
  attacker: {abilities: [RockSlide, Quake, LeafBlade]}
  drake: {attribute_sets: [Life], tags: [Type.Fire, Type.Flying]}

cases:
  rock deals 400, ground 0 and grass 25:
    - activate: {entity: attacker, ability: RockSlide, targets: [drake]}
    - expect: {drake.Health: 600}
    - activate: {entity: attacker, ability: Quake, targets: [drake]}
    - expect: {drake.Health: 600}
    - activate: {entity: attacker, ability: LeafBlade, targets: [drake]}
    - expect: {drake.Health: 575}
