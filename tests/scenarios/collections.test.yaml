pack:
  properties:
    Deck: {type: list, of: number, limit: 4, default: "list(3, 1, 2)"}
    Hand: {type: list, of: number, limit: 2}
    Friends: {type: list, of: entity}
    Debts: {type: map, key: entity, of: number, limit: 2}
    Scores: {type: map, key: text, of: number, default: "map('b', 2, 'a', 1)"}
  attribute_sets:
    Stats: {Load: 0}
  effects:
    Burden: {duration: infinite, modifiers: [{attribute: Load, value: "sum(values(target.Debts), it)"}]}
  abilities:
    Draw:
      steps: [modify: {properties: {Hand: "append(self.Hand, first(self.Deck))", Deck: "skip(self.Deck, 1)"}}]
    Owe:
      steps: [modify: {properties: {Debts: "put(self.Debts, target, 5)", Friends: "join(self.Friends, target)"}}]
    Double:
      steps:
        - let: {many: range(1000)}
        - {repeat: 5, do: [let: {many: "append(many, many)"}]}
    Grind: {steps: [let: {n: "sum(range(9000), sum(range(9000), it))"}]}

entities:
  a: {attribute_sets: [Stats], abilities: [Draw, Owe, Double, Grind], effects: [Burden]}
  b: {}
  c: {}
  d: {}

cases:
  lists:
    - expect:
        at(a.Deck, 1): 1
        last(a.Deck): 2
        index_of(a.Deck, 2): 2
        index_of(a.Deck, 9): -1
        exists(at(a.Deck, 3)): false
        sort(a.Deck, it): list(1, 2, 3)
        reverse(a.Deck): list(2, 1, 3)
        select(a.Deck, it > 1): list(true, false, true)
        filter(range(5), it % 2 == 0): list(0, 2, 4)
        take_last(a.Deck, 2): list(1, 2)
        skip(a.Deck, 9): list()
        append(a.Deck, 3): list(3, 1, 2, 3)
        join(a.Deck, list(3, 4)): list(3, 1, 2, 4)
        without(append(a.Deck, 3), 3): list(1, 2)
        contains(a.Deck, 4): false

  maps keep the order of their keys:
    - expect:
        keys(a.Scores): list('b', 'a')
        values(put(a.Scores, 'b', 7)): list(7, 1)
        get(a.Scores, 'z', 9): 9
        exists(get(a.Scores, 'z')): false
        without(a.Scores, 'b'): map('a', 1)
        to_map(a.Deck, it * it): map(3, 9, 1, 1, 2, 4)
        contains(a.Scores, 'a'): true

  a write past the limit changes none of the properties:
    - activate: {entity: a, ability: Draw}
    - activate: {entity: a, ability: Draw}
    - activate: {entity: a, ability: Draw}
    - expect_failures: [limit_reached]
    - expect: {a.Hand: "list(3, 1)", a.Deck: list(2)}
    - {modify: {entity: a, properties: {Hand: "list(1, 2, 3)"}}, error: its limit is 2}

  one who leaves drops out, makes room, and is missed by a modifier:
    - activate: {entity: a, ability: Owe, targets: [b]}
    - activate: {entity: a, ability: Owe, targets: [c]}
    - expect: {a.Load: 10}
    - despawn: {entity: b}
    - expect: {a.Friends: list(c), a.Debts: "map(c, 5)", a.Load: 5}
    - activate: {entity: a, ability: Owe, targets: [d]}
    - expect: {keys(a.Debts): "list(c, d)"}
    - expect_failures: []

  those who stay behind are out of a traveller's lists:
    - activate: {entity: a, ability: Owe, targets: [b]}
    - activate: {entity: a, ability: Owe, targets: [a]}
    - transfer: {entity: a}
    - expect: {a.Debts: "map(a, 5)", a.Load: 5, a.Scores: "map('b', 2, 'a', 1)"}

  a formula cannot grow a list without end:
    - activate: {entity: a, ability: Double}
    - expect_failures: [limit_reached, missing_value]

  each entry is charged to the budget:
    - {activate: {entity: a, ability: Grind}, refused: budget_exceeded}
