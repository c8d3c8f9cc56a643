pack:
  tags: [Beast, Undead, Rare, Gear]
  attribute_sets:
    Stats: {Health: 10, Power: 1, Speed: 1, Log: 0}
  properties:
    Title: text
    Drops: {type: list, of: item}
  containers:
    Hand: {slots: 2, equips: true}
  tables:
    Ranks:
      columns: {Level: number, XP: number}
      rows: [{Level: 1, XP: 0}, {Level: 2, XP: 100}, {Level: 3, XP: 350}]
    Monsters:
      columns:
        Name: archetype
        Title: text
        Rank: {type: row, table: Ranks}
        Health: {type: number, optional: true}
        Tags: {type: list, of: tag}
        Aura: {type: effect, optional: true}
        Drops: {type: list, of: item}
      rows:
        - {Name: Wolf, Title: "Grey' + \"wolf\"", Rank: 2, Health: 40, Tags: [Beast], Drops: "Ring, Boots"}
        - {Name: Dire Lich, Title: self.Health, Rank: 3, Tags: "Undead; Rare", Aura: RingBonus}
    Gear:
      columns:
        Name: item
        Stat: name
        Op: {type: name, default: add}
        Amount: formula
        Speed: {type: number, optional: true}
        Cursed: {type: boolean, default: no}
      rows:
        - {Name: Ring, Stat: Power, Amount: 2 + 3, Cursed: yes}
        - {Name: Boots, Stat: Power, Op: multiply, Amount: 1.5, Speed: 25%}
  archetypes:
    Monster: {attribute_sets: [Stats], attributes: {Health: 20, Power: 3}, containers: [Hand]}
    $Name:
      from: Monsters
      extends: Monster
      attributes: {Health: $Health, Log: $Rank.XP}
      tags: $Tags
      effects: [{effect: $Aura}]
      properties: {Title: $Title, Drops: "list($Drops)"}
  items:
    Trinket: {tags: [Gear], weight: 2, variables: {wear: 0, shine: 1}}
    $Name: {from: Gear, extends: Trinket, variables: {shine: 5}, equipped: [Wear$Name]}
  ability_sets:
    Wear$Name: {from: Gear, effects: [$(Name)Bonus]}
  effects:
    $(Name)Bonus:
      from: Gear
      duration: infinite
      modifiers:
        - {attribute: $Stat, op: $Op, value: 2 * $Amount}
        - {attribute: Speed, value: $Speed}
    Curse of $Name: {from: Gear, where: {Cursed: true}, duration: 1s}
  abilities:
    Study:
      steps:
        - let: {kind: Monsters(target.archetype), ranks: "filter(rows(Ranks), it.XP <= kind.Rank.XP)"}
        - wait: 1s
        - change: {attribute: Log, by: "sum(ranks, it.Level) + kind.Health"}

entities:
  wolf: {archetype: Wolf, abilities: [Study]}
  lich: {archetype: Dire Lich}

cases:
  each row gives an archetype, and an empty cell leaves its part out:
    - expect: {wolf.Health: 40, wolf.Power: 3, wolf.has(Beast): true, wolf.Log: 100, wolf.effects(): list(), wolf.Drops: "list(Ring, Boots)"}
    - expect: {lich.Health: 20, lich.Power: 13, "lich.has_all(Undead, Rare)": true, lich.Drops: list()}

  a cell of text stays text:
    - expect: {lich.Title: "'self.Health'", wolf.Title == Monsters(Wolf).Title: true}

  one row gives an item, its set and its effect:
    - add_items: {entity: wolf, item: Ring, container: Hand}
    - expect: {wolf.Power: 13, wolf.Speed: 1, "wolf.item_variable(Ring, shine)": 5, "wolf.item_variable(Ring, wear)": 0}
    - add_items: {entity: wolf, item: Boots, container: Hand}
    - expect: {wolf.Power: 39, wolf.Speed: 1.25, wolf.weight(Hand): 4, wolf.items_tagged(Gear): 2}

  where chooses rows:
    - apply: {effect: Curse of Ring, target: wolf}
    - {apply: {effect: Curse of Boots, target: wolf}, error: unknown effect}

  rows are looked up, compared and listed:
    - expect:
        Ranks(wolf.Power - 1).XP: 100
        exists(Ranks(wolf.Health)): false
        exists(Monsters(lich.archetype).Health): false
        Monsters(Wolf).Rank == Ranks(2): true
        last(filter(rows(Ranks), it.XP <= 349)).Level: 2
        row(Gear, 1).Stat: "'Power'"

  a run keeps rows through a wait:
    - activate: {entity: wolf, ability: Study, targets: [wolf]}
    - advance: 1s
    - expect: {wolf.Log: 143}

  an empty cell fails the step that reads it:
    - activate: {entity: wolf, ability: Study, targets: [lich]}
    - advance: 1s
    - expect_failures: [missing_value]
