# What an entity is spawned with. The pack uses names before it declares them.

pack:
  archetypes:
    Knight:
      attribute_sets: [Vitals]
      attributes: {Health: 140, Armour: 5}
      tags: [Class.Knight]
      abilities: [Train, {ability: Master, level: 3}]
      effects: [Sturdy]
    Peasant: {attribute_sets: [Vitals], attributes: {Health: 140}}
  abilities:
    Train: {steps: [{change: {attribute: Armour, by: level}}]}
    Master: {steps: [{change: {attribute: Armour, by: level}}]}
    Pray: {triggers: [{tag_present: Class.Priest}], steps: [{wait: 1h}]}
  effects:
    Sturdy: {duration: infinite, modifiers: [{attribute: MaxHealth, value: 10 * source.Armour}]}
    Blessed: {duration: 2s, modifiers: [{attribute: Mana, value: level}]}
    Announce: {on_apply: [{change: {attribute: Armour, by: 1, of: "within(target, 1)"}}]}
  attribute_sets:
    Vitals:
      Health: {base: 100, min: 0, max: self.MaxHealth}
      MaxHealth: 100
      Armour: 0
    Magic: {Mana: self.MaxHealth / 2}
  tags: [Class.Knight, Class.Priest]

entities:
  knight: {archetype: Knight}
  peasant: {archetype: Peasant}
  paladin:
    archetype: Knight
    attribute_sets: [Magic, Vitals]
    attributes: {Armour: 2}
    tags: [Class.Priest]
    abilities: [Pray]
    effects: [Blessed]
  second: {attribute_sets: [Vitals], position: [0, 0, 0], effects: [Announce]}
  first: {attribute_sets: [Vitals], position: [1, 0, 0], effects: [Announce]}

cases:
  an archetype gives attributes, tags, abilities and effects:
    - expect: {knight.Armour: 5, knight.has(Class.Knight): true, knight.granted(Train): true, knight.MaxHealth: 150}

  a grant has level one unless it names another:
    - activate: {entity: knight, ability: Train}
    - expect: {knight.Armour: 6}
    - activate: {entity: knight, ability: Master}
    - expect: {knight.Armour: 9}

  each case starts in a fresh world:
    - expect: {knight.Armour: 5, paladin.remaining(Blessed): 2}

  starting bases are bounded after the starting effects:
    - expect: {knight.Health: 140, peasant.base.Health: 100, paladin.Health: 120}
    - set: {entity: peasant, attribute: MaxHealth, base: 200}
    - expect: {peasant.Health: 100}

  an entity adds to the lists of its archetype and replaces its bases:
    - expect: {paladin.count(Class): 2, paladin.granted(Train): true, paladin.granted(Pray): true}
    - expect: {paladin.Armour: 2, paladin.stacks(Sturdy): 1, paladin.Mana: 51}
    - expect: {knight.count(Class): 1, knight.granted(Pray): false}

  a starting tag is loose and can start a passive ability:
    - expect: {paladin.running(Pray): 1}
    - remove_tag: {entity: paladin, tag: Class.Priest}
    - expect: {paladin.running(Pray): 0}

  entities spawn in the order written:
    - expect: {second.Armour: 1, first.Armour: 0}
