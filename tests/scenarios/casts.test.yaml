pack:
  tags: [Spell.Fire, Spell.Ice, Cooling, Event.Swung]
  attribute_sets:
    Stats:
      Mana: {base: 100, min: 0}
      Gold: {base: 100, min: 0, whole: true}
      Hurt: 0
      Log: 0
  items: {Arrow: {stack: 9}}
  containers: {Bag: 1}
  montages: {Swing: {length: 2s}}
  effects:
    Price: {modifiers: [{attribute: Mana, value: -40}]}
    Cool: {duration: 10s, grants_tags: [Cooling]}
    Half: {duration: infinite, reactions: [{cast: {}, multiply: {cost: 0.5, item_cost: 0.5, cooldown: 0.5, waits: 0.5}}]}
    Dear: {duration: infinite, reactions: [{cast: {}, add: {cost.Mana: 10}}]}
    Gratis: {duration: infinite, reactions: [{cast: {}, set: {cost: 0}, steps: [remove: {effects: this}]}]}
    Mastery: {duration: infinite, reactions: [{cast: {ability: Bolt}, add: {level: 1, values.Bonus: 5}, multiply: {let.power: 3}}]}
    Confused: {duration: infinite, reactions: [{cast: {tags: [Spell]}, targets: target}]}
    Silence: {duration: infinite, reactions: [{cast: {tags: [Spell], except: [Spell.Ice]}, refuse: silenced}]}
    Refund:
      duration: infinite
      reactions: [{cast: {}, when: interrupted, steps: [change: {attribute: Mana, by: cast.cost(Mana) / 2}]}]
    Diary:
      duration: infinite
      reactions:
        - {cast: {}, when: started, steps: [change: {attribute: Log, by: 1}]}
        - {cast: {}, steps: [change: {attribute: Log, by: 10}]}
        - {cast: {}, when: completed, repeats: true, steps: [change: {attribute: Log, by: 100}]}
    Morph: {duration: 5s, grants_abilities: [ability: snapshot(source.abilities())]}
    Echo: {duration: infinite, reactions: [{cast: {}, steps: [activate: {cast: cast, free: true, after: 5s}]}]}
  abilities:
    Bolt:
      tags: [Spell.Fire]
      let: {power: 10 * level}
      cost: {Mana: 20, Gold: 5}
      cooldown: 4s
      steps: [change: {attribute: Hurt, of: targets, by: "power + if(exists(values.Bonus), values.Bonus, 0)"}]
    Frost: {tags: [Spell.Ice], cost: {Mana: 20}, steps: [wait: 1s, commit, wait: 1s]}
    Shoot: {cost_effect: Price, cooldown_effect: Cool, item_cost: {Arrow: 4}, steps: [play: Swing, change: {attribute: Log, by: 1}]}
    Gift: {parameters: {n: number}, steps: [change: {attribute: Hurt, by: n * level + values.More}]}
    Play: {steps: [activate: {ability: Frost, of: target, without_grant: true}]}
    Order: {steps: [activate: {ability: Gift, free: true, level: 2, parameters: {n: 4}, values: {More: 1}}]}

entities:
  a: {attribute_sets: [Stats], containers: [Bag], items: [{item: Arrow, count: 9}], abilities: [Bolt, Frost, Shoot, Order, Play]}
  b: {attribute_sets: [Stats]}

cases:
  what is added comes before what multiplies, and a whole cost is rounded up:
    - apply: {effect: Half, target: a}
    - apply: {effect: Dear, target: a}
    - activate: {entity: a, ability: Bolt, targets: [b]}
    - expect: {a.Mana: 85, a.Gold: 97, a.cooldown(Bolt): 2}

  effects, items and montages change as plain numbers do:
    - apply: {effect: Half, target: a}
    - activate: {entity: a, ability: Shoot}
    - expect: {a.Mana: 80, a.items(Arrow): 7, a.remaining(Cool): 5}
    - advance: 1s
    - expect: {a.Log: 1}

  asking does not use a reaction up, and a late commit keeps its terms:
    - apply: {effect: Gratis, target: a}
    - set: {entity: a, attribute: Mana, base: 0}
    - can_activate: {entity: a, ability: Frost}
    - expect: {a.stacks(Gratis): 1}
    - activate: {entity: a, ability: Frost}
    - expect: {a.stacks(Gratis): 0}
    - advance: 2s
    - expect_failures: []
    - {can_activate: {entity: a, ability: Frost}, refused: cost}

  a refused cast does not use a reaction up:
    - activate: {entity: a, ability: Bolt, targets: [b]}
    - apply: {effect: Gratis, target: a}
    - {activate: {entity: a, ability: Bolt, targets: [b]}, refused: cooldown}
    - expect: {a.stacks(Gratis): 1}

  level, values and names change, once, and an echo has the same:
    - apply: {effect: Mastery, target: a}
    - apply: {effect: Echo, target: a}
    - activate: {entity: a, ability: Bolt, targets: [b]}
    - expect: {b.Hurt: 65}
    - advance: 20s
    - expect: {b.Hurt: 130, a.Mana: 80}

  targets change:
    - apply: {effect: Confused, target: a}
    - activate: {entity: a, ability: Bolt, targets: [b]}
    - expect: {a.Hurt: 10, b.Hurt: 0}

  a reaction refuses with a code:
    - apply: {effect: Silence, target: a}
    - {can_activate: {entity: a, ability: Bolt, targets: [b]}, refused: requirements, code: silenced}
    - activate: {entity: a, ability: Frost}

  each moment is heard in turn:
    - apply: {effect: Diary, target: a}
    - activate: {entity: a, ability: Frost}
    - expect: {a.Log: 1}
    - advance: 1s
    - expect: {a.Log: 11}
    - advance: 1s
    - expect: {a.Log: 111}

  only those that ask hear a repeat:
    - apply: {effect: Diary, target: a}
    - apply: {effect: Echo, target: a}
    - activate: {entity: a, ability: Bolt, targets: [b]}
    - advance: 5s
    - expect: {a.Log: 211}

  an interrupted cast says what it paid:
    - apply: {effect: Refund, target: a}
    - apply: {effect: Dear, target: a}
    - activate: {entity: a, ability: Frost}
    - advance: 1s
    - cancel: {entity: a, ability: Frost}
    - expect: {a.Mana: 85}

  an echo passes over a target that has left:
    - apply: {effect: Echo, target: a}
    - activate: {entity: a, ability: Bolt, targets: [a, b]}
    - despawn: {entity: b}
    - advance: 5s
    - expect: {a.Hurt: 20}

  an echo does not follow its caster to another world:
    - apply: {effect: Echo, target: a}
    - activate: {entity: a, ability: Bolt, targets: [a]}
    - transfer: {entity: a}
    - advance: 5s
    - expect: {a.Hurt: 10}

  a cast without a grant still pays, and can wait:
    - activate: {entity: a, ability: Play, targets: [b]}
    - advance: 1500ms
    - expect: {b.Mana: 80, b.running(Frost): 1, b.granted(Frost): false}

  an effect grants a whole list:
    - apply: {effect: Morph, source: a, target: b}
    - expect: {b.abilities(): a.abilities()}
    - advance: 5s
    - expect: {b.abilities(): list()}

  a step gives a level, parameters and values:
    - activate: {entity: a, ability: Order}
    - expect: {a.Hurt: 9}
