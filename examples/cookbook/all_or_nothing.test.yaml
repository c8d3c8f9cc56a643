# A craft happens whole or not at all, and the client is told why not by a code of the pack's own.

pack:
  attribute_sets:
    Purse: {Gold: {base: 100, whole: true, min: 0}}

  items:
    Ore: {stack: 20}
    Sword: {}
    Junk: {}

  containers:
    Bag: 2

  abilities:
    Craft:
      requires: {too_poor: self.Gold >= 60}
      item_cost: {Ore: 3}
      steps:
        - atomic:
            - change: {attribute: Gold, by: -60}
            - add_items: Sword
          else: [refuse: bag_full]

    # With no block and no code, a cost is still given back if the items do not fit.
    Smelt:
      cost: {Gold: 10}
      item_cost: {Ore: 3}
      steps: [wait: 5s, add_items: Sword]

entities:
  smith:
    player: ann
    attribute_sets: [Purse]
    containers: [Bag]
    items: [{item: Ore, count: 10}]
    abilities: [Craft, Smelt]

cases:
  crafting into a full bag keeps the ore and the gold:
    - add_items: {entity: smith, item: Junk}
    - activate: {entity: smith, ability: Craft}
      by: ann
      refused: requirements
      code: bag_full
    - expect: {smith.items(Ore): 10, smith.Gold: 100, smith.items(Sword): 0}

  a second sword costs too much:
    - activate: {entity: smith, ability: Craft}
    - expect: {smith.items(Ore): 7, smith.Gold: 40, smith.items(Sword): 1}
    - can_activate: {entity: smith, ability: Craft}
      refused: requirements
      code: too_poor

  the bag fills while the sword is being made:
    - activate: {entity: smith, ability: Smelt}
    - expect: {smith.items(Ore): 7, smith.Gold: 90}
    - add_items: {entity: smith, item: Junk}
    - advance: 5s
    - expect_failures: [no_room]
    - expect: {smith.items(Ore): 10, smith.Gold: 100, smith.items(Sword): 0}
