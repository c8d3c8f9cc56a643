pack:
  tags: [Element.Fire, Element.Ice, Spell.Fire, Event.Ping, Cue.Puff]
  attribute_sets:
    Stats: {Power: 0, Heard: 0, Damage: {meta: true}}
  items: {Ore: {stack: 9, tags: [Element.Fire]}}
  containers: {Bag: 2}
  properties:
    Spell: ability
    Curse: {type: effect, default: Burn}
    Loot: {type: item, default: Ore}
    Pet: {type: archetype, default: Wolf}
    Element: {type: tag, default: Element.Ice}
    Shot: spec
    Blamed: ability
  effects:
    Burn: {duration: 3s, period: 1s, tick_on_apply: false, tags: [Element.Fire], modifiers: [{attribute: Damage, value: 1}]}
    Chill: {duration: 3s, tags: [Element.Ice]}
    Boon: {modifiers: [{attribute: Power, value: 7}]}
    Witness:
      duration: infinite
      reactions:
        - {after: Damage, if: write.by(Spell), steps: [modify: {properties: {Blamed: write.ability}}]}
  archetypes:
    Wolf: {}
  abilities:
    Flame: {tags: [Spell.Fire], cooldown: 5s, steps: [apply: Burn], result: {fiery: ability.has(Spell), name: ability.name}}
    Listen: {triggers: [event: Event.Ping], steps: [change: {attribute: Heard, by: 1}]}
    UseAll:
      steps:
        - apply: self.Curse
        - add_items: {item: self.Loot, count: 2}
        - spawn: {archetype: self.Pet, id: "'pet'"}
        - add_tag: self.Element
        - let: {ping: tag(Event.Ping), puff: tag(Cue.Puff)}
        - send: ping
        - cue: puff
    Learn:
      parameters: {what: {type: ability, tags: [Spell]}}
      steps: [modify: {properties: {Spell: what}}, grant: {ability: what, level: 3}, activate: what]
    Forget: {steps: [revoke: {ability: self.Spell}]}
    Brew:
      parameters: {parts: {type: list, of: effect, one_of: [Burn, Chill], limit: 2}}
      steps: [{for_each: {in: parts, as: part}, do: [apply: part]}]
    Cure: {steps: [remove: {effect: self.Curse}]}
    Shoot: {steps: [apply: {spec: self.Shot}]}

entities:
  a:
    player: ann
    attribute_sets: [Stats]
    containers: [Bag]
    effects: [Witness]
    abilities: [Listen, UseAll, Learn, Forget, Brew, Cure, Shoot]
    properties: {Shot: spec(Boon)}

cases:
  each kind is used from a property:
    - activate: {entity: a, ability: UseAll}
    - expect: {a.stacks(Burn): 1, a.items(Ore): 2, entity("pet").archetype: archetype(Wolf), a.tags(Element): list(tag(Element.Ice)), a.Heard: 1}
    - expect_cues: [Cue.Puff]
    - activate: {entity: a, ability: Cure}
    - expect: {a.stacks(a.Curse): 0}

  content is compared, named and asked for its tags:
    - expect: {a.Curse == Burn: true, a.Curse != Chill: true, a.Curse.name: "'Burn'", a.Loot.has(Element): true, a.Element.has(Element.Fire): false}
    - expect: {exists(a.Spell): false, a.Curse.tags: list(tag(Element.Fire))}

  a parameter is granted, started and taken back:
    - activate: {entity: a, ability: Learn, parameters: {what: Flame}}
      by: ann
    - expect: {a.level(Flame): 3, a.cooldown(a.Spell): 5}
    - activate: {entity: a, ability: Forget}
    - expect: {a.granted(Flame): false}

  a parameter must be what it allows:
    - {activate: {entity: a, ability: Learn, parameters: {what: UseAll}}, by: ann, error: Spell}
    - {activate: {entity: a, ability: Brew, parameters: {parts: "list(Burn, Boon)"}}, by: ann, error: Chill}
    - {activate: {entity: a, ability: Brew, parameters: {parts: "list(Burn, Burn, Chill)"}}, by: ann, error: limit}
    - {activate: {entity: a, ability: Brew, parameters: {parts: "list(Burn, Chill)"}}, by: ann}
    - expect: {a.stacks_tagged(Element): 2}

  a step whose content is missing is skipped:
    - activate: {entity: a, ability: Forget}
    - expect_failures: [missing_value]

  an ability reads its own tags, and its ticks are traced to it:
    - grant: {entity: a, ability: Flame}
    - {activate: {entity: a, ability: Flame}, result: {fiery: true, name: "'Flame'"}}
    - advance: 1s
    - expect: {a.Blamed: ability(Flame)}

  a tick of what a game server applied comes of no ability:
    - apply: {effect: Burn, target: a}
    - advance: 1s
    - expect: {exists(a.Blamed): false}

  a scenario's entity can start with a spec:
    - activate: {entity: a, ability: Shoot}
    - expect: {a.Power: 7}

  values go along to another world:
    - modify: {entity: a, properties: {Spell: Flame, Curse: Chill}}
    - transfer: {entity: a}
    - expect: {a.Spell: ability(Flame), a.Curse: effect(Chill)}
