# Bags, equipment, a locked chest, a shop, and monsters whose corpses are for their killers.

tags: [Item.Armor, Item.Weapon, State.Private]

attribute_sets:
  Life:
    Health: {base: 100, min: 0, max: 100}
    Attack: 10
    Damage:
      meta: true
      on_execute:
        - change: {attribute: Health, by: -amount}
        - if: self.Health <= 0 and self.is(Goblin)
          then:
            - spawn: {archetype: Corpse, position: self, properties: {Killer: source}, as: corpse}
            - move_items: {to: corpse}
            - destroy: self

properties:
  Killer: entity

items:
  Gold: {stack: 1000000}
  Arrow: {stack: 50, weight: 0.1}
  Potion: {stack: 5, weight: 0.5, use: Drink}
  Key: {}
  Satchel: {use: Unfold}
  Sword: {weight: 4, tags: [Item.Weapon], variables: {durability: 2}, equipped: [Swordplay]}
  Bow: {weight: 2, tags: [Item.Weapon], equipped: [Archery]}
  Mail: {weight: 15, tags: [Item.Armor]}

containers:
  Bag:
    slots: 6
    max_weight: 20
    visible_to: owner
    give_if: it == self or not self.has(State.Private)    # A player can turn gifts away.
  # Everyone sees what is worn.
  Hand: {slots: 1, equips: true, accepts: [Item.Weapon]}
  Torso: {slots: 1, equips: true, accepts: [Item.Armor]}
  Pockets: {slots: 4, visible_to: server}
  Coffer: {slots: 10, open: false, max_distance: 1000}
  Remains: {slots: 10, max_distance: 1000, take_if: it == self.Killer, despawn_when_empty: true}
  Heap: {slots: 10, max_distance: 1000, despawn_when_empty: true}
  # Players see the wares, and get them only through Buy.
  Wares: {slots: 20, take_if: false, give_if: false}

player_containers: [Bag, Hand, Torso]
pickup: Pickup

effects:
  Sharp: {duration: infinite, modifiers: [{attribute: Attack, value: 40}]}
  Strike: {modifiers: [{attribute: Damage, value: source.Attack}]}

abilities:
  Drink:
    activate_if: self.Health < 100
    cooldown: 5s
    steps: [change: {attribute: Health, by: 30}]
  Unfold:
    steps: [set_container: {container: Bag, slots: self.slots(Bag) + 4}]
  Slash:
    targeting: {range: 200, max_targets: 1}
    steps:
      - apply: {effect: Strike, to: target}
      - edit_item: {item: Sword, variables: {durability: "self.item_variable(Sword, durability) - 1"}}
      - if: self.item_variable(Sword, durability) <= 0
        then: [remove_items: {item: Sword, container: Hand}]
  Shoot:
    item_cost: {Arrow: 1}
    targeting: {range: 2000, max_targets: 1}
    steps: [apply: {effect: Strike, to: target}]
  Unlock:
    item_cost: {Key: 1}
    targeting: {range: 200, max_targets: 1, filter: it.is(Chest)}
    steps: [set_container: {container: Coffer, of: target, open: true}]
  Buy:
    parameters: {potions: {type: number, default: 1, min: 1, max: 10, whole: true}}
    targeting: {range: 200, max_targets: 1, filter: it.is(Shop)}
    activate_if: now % 600 < 400    # It shuts for the last third of each ten minutes.
    steps: [exchange: {with: target, give: {Gold: 25 * potions}, take: {Potion: potions}, as: sold}]
    result: {sold: sold}

ability_sets:
  Swordplay: {abilities: [Slash], effects: [Sharp]}
  Archery: {abilities: [Shoot]}

archetypes:
  Adventurer: {attribute_sets: [Life], abilities: [Unlock, Buy]}
  Goblin: {attribute_sets: [Life], containers: [Pockets], items: [{item: Gold, count: 30}, Key]}
  Corpse: {containers: [Remains], lifespan: 5m}
  Chest: {containers: [Coffer], items: [Bow, {item: Arrow, count: 60}, Mail]}
  Shop: {containers: [Wares], items: [{item: Potion, count: 8}]}
  Pickup: {containers: [Heap], lifespan: 5m}
