pack:
  tags: [Event.Paid, Cue.Coin, Hex]
  attribute_sets:
    Stats: {Gold: {base: 10, min: 0}, Log: 0, Heard: 0}
  items: {Ore: {stack: 5}, Gem: {}}
  containers: {Bag: 2}
  archetypes: {Imp: {}}
  effects:
    Curse: {duration: 5s, tags: [Hex]}
    Ward: {duration: infinite, immunity: [Hex]}
    Tax: {on_execute: [atomic: [change: {attribute: Log, by: 1}, change: {attribute: Gold, by: -99}]]}
  abilities:
    Hear: {triggers: [event: Event.Paid], steps: [change: {attribute: Heard, by: 1}, wait: 1s, change: {attribute: Heard, by: 1}]}
    Deal:
      steps:
        - change: {attribute: Log, by: 1}
        - atomic:
            - cue: Cue.Coin
            - send: Event.Paid
            - spawn: Imp
            - change: {attribute: Gold, by: -values.Price}
            - apply: Curse
          then: [change: {attribute: Log, by: 10}]
          else: [change: {attribute: Log, by: 100}]
    Nested:
      steps:
        - atomic:
            - change: {attribute: Log, by: 1}
            - {atomic: [change: {attribute: Log, by: 10}, fail: inner], else: [change: {attribute: Log, by: 100}]}
    Late:
      cost: {Gold: 4}
      item_cost: {Ore: 2}
      steps: [change: {attribute: Log, by: 1}, wait: 1s, change: {attribute: Log, by: 10}, refuse: changed_mind]
    Fumble: {cost: {Gold: 4}, steps: [change: {attribute: Log, by: 1}, fail: fumbled, change: {attribute: Log, by: 10}]}
    Early: {cost: {Gold: 4}, cooldown: 5s, steps: [change: {attribute: Log, by: 1}, refuse: not_today]}
    Buy: {cost: {Gold: 4}, steps: [add_items: {item: Gem, count: 2}]}
    BuySome: {cost: {Gold: 4}, steps: [add_items: {item: Gem, count: 2, all: false}]}

entities:
  a:
    player: ann
    attribute_sets: [Stats]
    containers: [Bag]
    items: [{item: Ore, count: 2}]
    abilities: [Hear, Deal, Nested, Late, Fumble, Early, Buy, BuySome]

cases:
  a block that succeeds is kept:
    - activate: {entity: a, ability: Deal, values: {Price: 10}}
    - advance: 1s
    - expect: {a.Log: 11, a.Gold: 0, a.Heard: 2, a.stacks(Curse): 1, size(everyone()): 2}
    - expect_cues: [Cue.Coin]

  a write that a bound cuts short undoes all that the block set off:
    - activate: {entity: a, ability: Deal, values: {Price: 11}}
    - advance: 1s
    - expect: {a.Log: 101, a.Gold: 10, a.Heard: 0, a.stacks(Curse): 0, size(everyone()): 1}
    - expect_cues: []
    - expect_failures: []

  so does an effect that is refused:
    - apply: {effect: Ward, target: a}
    - activate: {entity: a, ability: Deal, values: {Price: 1}}
    - expect: {a.Log: 101, a.Gold: 10}

  so does a formula that fails:
    - activate: {entity: a, ability: Deal}
    - expect: {a.Log: 101, a.Heard: 0}

  an inner block fails alone:
    - activate: {entity: a, ability: Nested}
    - expect: {a.Log: 101}

  a block in a hook is undone, and says so:
    - apply: {effect: Tax, target: a}
    - expect: {a.Log: 0, a.Gold: 10}
    - expect_failures: [cost]

  a refusal before any wait leaves no mark:
    - {activate: {entity: a, ability: Early}, by: ann, refused: requirements, code: not_today}
    - expect: {a.Log: 0, a.Gold: 10, a.cooldown(Early): 0}

  a refusal after a wait gives the costs back, though the bag has filled:
    - activate: {entity: a, ability: Late}
    - add_items: {entity: a, item: Gem, count: 2}
    - advance: 1s
    - expect: {a.Log: 1, a.Gold: 10, a.items(Ore): 2, a.items(Gem): 2, a.running(Late): 0}

  a failure keeps what was done and paid:
    - activate: {entity: a, ability: Fumble}
    - expect: {a.Log: 1, a.Gold: 6}

  what is paid for must fit whole, unless the step says otherwise:
    - {activate: {entity: a, ability: Buy}, refused: no_room}
    - expect: {a.Gold: 10, a.items(Gem): 0}
    - activate: {entity: a, ability: BuySome}
    - expect: {a.Gold: 6, a.items(Gem): 1}
