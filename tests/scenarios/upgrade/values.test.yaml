pack: old_values.yaml

entities:
  a: {attribute_sets: [Stats], abilities: [Jab, Again, Reward]}

cases:
  content follows its new name, and what is dropped drops out:
    - modify: {entity: a, properties: {Deck: "list(Jab, Kick, Jab)", Uses: "map(Kick, 1, Jab, 2)", Favourite: Kick}}
    - upgrade: new_values.yaml
    - expect: {a.Deck: "list(Punch, Punch)", a.Uses: "map(Punch, 2)", exists(a.Favourite): false}

  content that would be lost stops the upgrade:
    - modify: {entity: a, properties: {Deck: list(Bite)}}
    - {upgrade: new_values.yaml, error: Bite}

  so does a list that would be past its limit:
    - modify: {entity: a, properties: {Deck: "list(Jab, Jab, Jab)"}}
    - {upgrade: new_values.yaml, error: more entries than its limit}

  a kept cast and a delayed one run the new steps:
    - activate: {entity: a, ability: Jab}
    - activate: {entity: a, ability: Again}
    - upgrade: new_values.yaml
    - advance: 1s
    - expect: {a.Hits: 11, a.Last.ability: ability(Punch)}

  a run's row is the one with the same key:
    - activate: {entity: a, ability: Reward, parameters: {rank: 2}}
    - upgrade: new_values.yaml
    - advance: 1s
    - expect: {a.Hits: 60}

  a row that a run would lose stops the upgrade:
    - activate: {entity: a, ability: Reward, parameters: {rank: 1}}
    - {upgrade: new_values.yaml, error: Prizes/1}
