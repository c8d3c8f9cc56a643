# Loot by weight, with one table nested in another. A row with a Pity comes after that many rolls at the latest.
# One rule serves every table, and counts each one's misses apart.

pack:
  items:
    Gold: {stack: 1000000}
    Ruby: {stack: 1000}
    Opal: {stack: 1000}
    Relic: {stack: 1000}

  containers:
    Bag: 10

  tables:
    Loot:
      group: Table
      weight: Weight
      nested: Nested
      columns:
        Table: text
        Item: {type: item, optional: true}
        Nested: {type: group, table: Loot, optional: true}
        Weight: number
        Pity: {type: number, optional: true}
      rows:
        - {Table: Chest, Item: Gold, Weight: 70}
        - {Table: Chest, Nested: Gems, Weight: 25}
        - {Table: Chest, Item: Relic, Weight: 5, Pity: 10}
        - {Table: Gems, Item: Ruby, Weight: 3}
        - {Table: Gems, Item: Opal, Weight: 1}

  properties:
    Misses: {type: map, key: text, of: number}

  abilities:
    Open:
      security: server_only
      parameters: {table: text, times: {type: number, default: 1}}
      steps:
        - repeat: times
          do:
            - let:
                rolls: get(self.Misses, table, 0) + 1
                owed: filter(rows(Loot, table), it.Pity <= rolls)
                drop: if(size(owed) > 0, first(owed), pick(Loot, table))
            - add_items: drop.Item
            - modify: {properties: {Misses: "put(self.Misses, table, if(exists(drop.Pity), 0, rolls))"}}

    # Only for the cases: the longest run of misses so far.
    Count:
      activation: on_grant
      steps:
        - repeat: 1000
          do:
            - wait_until: get(self.Misses, 'Chest', 0) > self.Longest
            - change: {attribute: Longest, by: 1}

  attribute_sets:
    Tally: {Longest: 0}

entities:
  hero: {attribute_sets: [Tally], containers: [Bag], abilities: [Open, Count]}

cases:
  no relic takes more than ten rolls, and the rest keep their shares:
    - activate: {entity: hero, ability: Open, parameters: {table: "'Chest'", times: 4000}}
    - expect:
        hero.Longest: 9
        abs(hero.items(Gold) / (4000 - hero.items(Relic)) - 70 / 95) < 0.03: true
        abs(hero.items(Ruby) / (hero.items(Ruby) + hero.items(Opal)) - 3 / 4) < 0.05: true

  the same rule serves another table:
    - activate: {entity: hero, ability: Open, parameters: {table: "'Gems'", times: 100}}
    - expect: {hero.items(Ruby) + hero.items(Opal): 100, "get(hero.Misses, 'Chest', 0)": 0}
