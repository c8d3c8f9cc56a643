# A sheet defines 300 items. One ability buys any of them at its row's price, or with a count below 0,
# sells at half that.

pack:
  tags: [Ware.Weapon, Ware.Armor, Ware.Trinket, Ware.Supply]

  attribute_sets:
    Purse: {Gold: {base: 500, whole: true, min: 0}}

  tables:
    Wares:
      file: sheets/wares.csv
      columns:
        Name: item
        Kind: {type: tag, prefix: Ware.}
        Price: number
        Weight: number
        Stack: {type: number, default: 1}

  items:
    $Name: {from: Wares, tags: [$Kind], weight: $Weight, stack: $Stack}

  containers:
    Bag: 2

  abilities:
    Trade:
      parameters:
        what: {type: item, tags: [Ware]}
        count: {type: number, whole: true, min: -100, max: 100, default: 1}
      let: {price: "Wares(what).Price * count"}
      requires: {too_poor: self.Gold >= price}
      steps:
        - atomic:
            - if: count > 0
              then: [add_items: {item: what, count: count}, change: {attribute: Gold, by: -price}]
              else: [remove_items: {item: what, count: -count}, change: {attribute: Gold, by: floor(-price / 2)}]

entities:
  hero: {player: ann, attribute_sets: [Purse], containers: [Bag], abilities: [Trade]}

cases:
  buying and selling:
    - {by: ann, activate: {entity: hero, ability: Trade, parameters: {what: "'Iron Sword'"}}}
    - {by: ann, activate: {entity: hero, ability: Trade, parameters: {what: "'Bronze Arrow'", count: 20}}}
    - expect: {hero.Gold: 500 - 100 - 80, hero.items("Bronze Arrow"): 20, hero.weight(Bag): 4}
    - {by: ann, activate: {entity: hero, ability: Trade, parameters: {what: "'Iron Sword'", count: -1}}}
    - expect: {hero.Gold: 370, hero.items_tagged(Ware.Weapon): 0}

  nothing changes hands without the gold, the room or the goods:
    - {by: ann, activate: {entity: hero, ability: Trade, parameters: {what: "'Astral Mail'"}}, refused: requirements, code: too_poor}
    - {by: ann, activate: {entity: hero, ability: Trade, parameters: {what: "'Bone Ring'", count: 3}}, refused: no_room}
    - {by: ann, activate: {entity: hero, ability: Trade, parameters: {what: "'Bone Ring'", count: -1}}, refused: missing_items}
    - expect: {hero.Gold: 500}
