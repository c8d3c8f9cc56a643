properties:
  Deck: {type: list, of: ability}
  Uses: {type: map, key: ability, of: number}
  Favourite: ability
  Last: cast
attribute_sets:
  Stats: {Hits: 0}
abilities:
  Jab: {steps: [modify: {properties: {Last: cast}}, change: {attribute: Hits, by: 1}]}
  Kick: {}
  Bite: {}
  Again: {steps: [activate: {cast: self.Last, after: 1s}]}
