properties:
  Deck: {type: list, of: ability, limit: 2}
  Uses: {type: map, key: ability, of: number}
  Favourite: ability
  Last: cast
attribute_sets:
  Stats: {Hits: 0}
abilities:
  Again: {steps: [activate: {cast: self.Last, after: 1s}]}
  Punch: {steps: [change: {attribute: Hits, by: 10}]}
upgrade:
  renamed: {abilities: {Jab: Punch}}
  drop: {abilities: [Kick]}
