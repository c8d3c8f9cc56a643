# What the duel lacks, for the client's tests.

tags:
  - GameplayCue.Aura
  - GameplayCue.Mark
  - GameplayCue.Shout
  - Event.Wave
  - Input.Charge
  - State.Warded

player_events: [Event.Wave]

properties:
  Note: text
  Deck: { type: list, of: ability }
  Places: { type: map, key: ability, of: number }

attribute_sets:
  Mage:
    Mana: { base: 100, min: 0, max: 100 }
    Price: 10
    Waves: 0

effects:
  Aura: { duration: 10s, tags: [State.Warded], cues: [GameplayCue.Aura] }

abilities:
  Buy:
    cost: { Mana: self.Price }
    steps: [cue: GameplayCue.Shout]
  Mark:
    steps: [cue: { tag: GameplayCue.Mark, at: target }]
  Glow:
    steps: [{ if: self.Price == 10, then: [apply: Aura] }]
  Ask:
    steps:
      - wait_input: { for: confirm }
      - change: { attribute: Mana, by: -7 }
  Build:
    parameters: { deck: { type: list, of: ability, one_of: [Buy, Mark] } }
    requires: { too_few: size(deck) > 1 }
    steps: [modify: { properties: { Deck: deck, Places: "to_map(deck, index_of(deck, it))" } }]
  Wave:
    triggers: [event: Event.Wave]
    steps: [change: { attribute: Waves, by: 1 }]

archetypes:
  Mage:
    attribute_sets: [Mage]
    abilities: [Buy, Mark, Glow, Ask, Wave, Build]
