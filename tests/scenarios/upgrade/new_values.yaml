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
  Reward:
    parameters: {rank: number}
    steps: [let: {prize: Prizes(rank)}, wait: 1s, change: {attribute: Hits, by: prize.Hits}]
tables:
  Earlier: {columns: {Name: text}, rows: [Name: One]}
  Prizes: {columns: {Rank: number, Hits: number}, rows: [{Rank: 0, Hits: 1}, {Rank: 2, Hits: 60}]}
upgrade:
  renamed: {abilities: {Jab: Punch}}
  drop: {abilities: [Kick]}
