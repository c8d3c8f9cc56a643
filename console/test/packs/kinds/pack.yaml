# Has a property of each kind of value, a table, imported names, and abilities whose readiness changes.
tags: [Element.Fire, Event.Alarm]
attribute_sets:
  Life: {Health: 100, Gold: 0}
tables:
  Wares:
    file: wares.csv
    columns: {Name: item, Price: number}
properties:
  Rank: number
  Awake: boolean
  Motto: text
  Camp: point
  Rival: entity
  Reach: shape
  Curse: spec
  Favourite: ability
  Charm: effect
  Wish: item
  Pet: archetype
  Element: tag
  LastCast: cast
  Heirloom: instance
  Party: {type: list, of: entity}
  Deck: {type: list, of: ability}
  Threat: {type: map, key: entity, of: number}
items:
  Ring: {variables: {bonus: 5, maker: self.id, spell: ability(Scout)}, holds: 1}
  Gem: {}
  Dust: {}
containers:
  Bag: 4
effects:
  Burn: {duration: 5s, period: 1s, modifiers: [{attribute: Health, value: -1}]}
abilities:
  Remember:
    parameters:
      ring: instance
      deck: {type: list, of: ability, one_of: [Scout, Remember]}
    steps:
      - modify: {properties: {LastCast: cast, Heirloom: ring, Deck: deck}}
    result: {kept: ring, spells: deck, friend: self}
  Scout: {activate_if: self.position.x > 10}
  Rest: {activate_if: now > 5}
  Channel: {steps: [wait: 1h]}
  Wake: {triggers: [event: Event.Alarm], steps: [change: {attribute: Gold, by: event.amount}]}
archetypes:
  Mage:
    attribute_sets: [Life]
    abilities: [Remember, Scout, Rest, Channel, Wake]
    containers: [Bag]
    items: [Ring]
import:
  tags: [tags.csv]
  curves: [curves.csv]
