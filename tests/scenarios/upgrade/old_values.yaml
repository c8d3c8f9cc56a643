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
  Reward:
    parameters: {rank: number}
    steps: [let: {prize: Prizes(rank)}, wait: 1s, change: {attribute: Hits, by: prize.Hits}]
tables:
  Prizes: {columns: {Rank: number, Hits: number}, rows: [{Rank: 1, Hits: 5}, {Rank: 2, Hits: 6}]}
