entities:
  ann: {archetype: Adventurer, position: [0, 0], player: ann, items: [Sword, {item: Gold, count: 60}]}
  bob: {archetype: Adventurer, position: [0, 100], player: bob}
  goblin: {archetype: Goblin, position: [150, 0]}
  chest: {archetype: Chest, position: [-100, 0]}
  shop: {archetype: Shop, position: [0, -100]}

cases:
  a sword grants its attack while it is held, and wears out:
    - {by: ann, activate: {entity: ann, ability: Slash, targets: [bob]}, refused: not_granted}
    - {by: ann, move_items: {entity: ann, item: Sword, to_container: Hand}}
    - {by: ann, activate: {entity: ann, ability: Slash, targets: [bob]}}
    - expect: {bob.Health: 50, "ann.item_variable(Sword, durability)": 1}
    - {by: ann, activate: {entity: ann, ability: Slash, targets: [goblin]}}
    - expect: {ann.items(Sword): 0, ann.Attack: 10, ann.granted(Slash): false}

  a corpse is for its killer, and goes when it is empty:
    - {by: bob, collect_items: {entity: bob, from: goblin}, refused: not_allowed}
    - set: {entity: goblin, attribute: Health, base: 1}
    - apply: {effect: Strike, source: ann, target: goblin}    # It spawns Corpse#20.
    - {by: bob, collect_items: {entity: bob, from: Corpse#20}, refused: requirements}
    - {by: ann, collect_items: {entity: ann, from: Corpse#20}}
    - expect: {ann.items(Gold): 90, ann.items(Key): 1, "size(filter(everyone(), it.is(Corpse)))": 0}

  a key opens the chest, and what is too heavy stays in it:
    - {by: ann, collect_items: {entity: ann, from: chest}, refused: not_allowed}
    - {by: ann, activate: {entity: ann, ability: Unlock, targets: [chest]}, refused: cost}
    - add_items: {entity: ann, item: Key}
    - {by: ann, activate: {entity: ann, ability: Unlock, targets: [chest]}}
    - {by: ann, collect_items: {entity: ann, from: chest}, remainder: 1}
    - expect: {ann.items(Key): 0, ann.items(Arrow): 60, ann.weight(Bag): 12, chest.items(Mail): 1}
    - {by: ann, move_items: {entity: ann, from: chest, item: Mail, to_container: Torso}}
    - {by: ann, move_items: {entity: ann, item: Bow, to_container: Hand}}
    - {by: ann, activate: {entity: ann, ability: Shoot, targets: [goblin]}}
    - expect: {ann.equipped(Mail): 1, ann.items(Arrow): 59, goblin.Health: 90}

  a shop sells all or nothing, in its hours:
    - {by: ann, collect_items: {entity: ann, from: shop}, refused: requirements}
    - {by: ann, activate: {entity: ann, ability: Buy, targets: [shop], parameters: {potions: 3}}, result: {sold: false}}
    - {by: ann, activate: {entity: ann, ability: Buy, targets: [shop], parameters: {potions: 2}}, result: {sold: true}}
    - expect: {ann.items(Gold): 10, ann.items(Potion): 2, shop.items(Gold): 50, shop.items(Potion): 6}
    - advance: 7m
    - {by: ann, activate: {entity: ann, ability: Buy, targets: [shop]}, refused: requirements}

  a potion is used up only if it is drunk:
    - add_items: {entity: ann, item: Potion, count: 2}
    - {by: ann, use_item: {entity: ann, item: Potion}, refused: requirements}
    - set: {entity: ann, attribute: Health, base: 10}
    - {by: ann, use_item: {entity: ann, item: Potion}}
    - {by: ann, use_item: {entity: ann, item: Potion}, refused: cooldown}
    - expect: {ann.Health: 40, ann.items(Potion): 1}

  a satchel adds slots:
    - add_items: {entity: bob, item: Satchel}
    - {by: bob, use_item: {entity: bob, item: Satchel}}
    - expect: {bob.slots(Bag): 10, bob.free_slots(Bag): 10}

  players can give, and refuse gifts, but not take:
    - {by: ann, move_items: {entity: ann, item: Gold, count: 5, to: bob}}
    - {by: bob, move_items: {entity: bob, from: ann, item: Gold}, refused: not_allowed}
    - add_tag: {entity: bob, tag: State.Private}
    - {by: ann, move_items: {entity: ann, item: Gold, to: bob}, refused: requirements}
    - expect: {ann.items(Gold): 55, bob.items(Gold): 5}

  what is carried and worn goes along to the next zone:
    - {by: ann, move_items: {entity: ann, item: Sword, to_container: Hand}}
    - {by: ann, activate: {entity: ann, ability: Slash, targets: [bob]}}
    - transfer: {entity: ann, position: [5, 5]}
    - expect: {ann.items(Gold): 60, "ann.item_variable(Sword, durability)": 1, ann.Attack: 50, size(everyone()): 1}
    - {by: ann, move_items: {entity: ann, item: Sword, to_container: Bag}}
    - expect: {ann.Attack: 10, ann.granted(Slash): false}
