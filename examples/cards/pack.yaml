# A deck-builder: a hero with a deck of cards takes turns with a monster until one of them is dead.
# The game server spawns the fighters and the cards, and activates Fight. After that, it only
# activates Play with a card as the target, and sends Event.EndTurn.

tags: [Ability.Turn, Event.EndTurn, Fight.Over, State.Acting]

# Each fighter has both clocks, and Fight moves them. Real time changes nothing in a fight.
clocks: [TurnStart, TurnEnd]

# A card is an entity that its hero owns.
properties:
  Cost: number
  Does: spec
  OnSelf: boolean
  Pile: {type: text, default: "'draw'"}    # Or 'hand', or 'discard'.
  Place: {type: number, visible_to: server}    # The lowest is drawn first.

formulas:
  Cards:
    args: [pile]
    value: sort(filter(everyone(), it.owner == self and it.Pile == pile), it.Place)
  Foe: first(filter(everyone(), self.is_enemy(it) and it.Health > 0))

attribute_sets:
  Fighter:
    Turns: 0
    Health:
      min: 0
      on_execute:
        - if: self.Health <= 0
          then:
            - add_tag: {tag: Fight.Over, to: game}
            - cancel: {tags: [Ability.Turn], of: everyone()}
    Damage:
      meta: true
      stages: [vulnerable, block]    # So block soaks up the larger amount.
      on_execute: [change: {attribute: Health, by: -amount}]
  Player:
    Energy: 0

archetypes:
  Table: {abilities: [Fight]}
  Hero:
    team: 1
    attribute_sets: [Fighter, Player]
    attributes: {Health: 40}
    abilities: [HeroTurn, Play, Shuffle]
  Worm:
    team: 2
    attribute_sets: [Fighter]
    attributes: {Health: 48}
    abilities: [WormTurn]

  StrikeCard: {properties: {Cost: 1, Does: spec(Strike)}}
  BashCard: {properties: {Cost: 2, Does: spec(Bash)}}
  VenomCard: {properties: {Cost: 1, Does: spec(Venom)}}
  DefendCard: {properties: {Cost: 1, Does: spec(Defend), OnSelf: true}}

effects:
  # What the cards and the worm do.
  Strike: {modifiers: [{attribute: Damage, value: 6}]}
  Bash: {modifiers: [{attribute: Damage, value: 8}], on_execute: [apply: Vulnerable]}
  Venom: {on_execute: [apply: {effect: Poison, stacks: 4}]}
  Defend: {on_execute: [apply: {effect: Block, values: {Amount: 5}}]}
  Bite: {modifiers: [{attribute: Damage, value: "roll(9, 13)"}]}
  Thrash: {modifiers: [{attribute: Damage, value: 7}]}

  # It lasts through the foe's turn, until its owner's next one starts.
  Block:
    clock: TurnStart
    duration: 1
    stacking: {limit: 1}
    variables: {left: left + values.Amount}
    remove_when: left <= 0
    reactions:
      - before: Damage
        stage: block
        steps:
          - let: {taken: "min(amount, left)"}
          - adjust: amount - taken
          - edit: {variables: {left: left - taken}}

  Vulnerable:
    clock: TurnEnd
    duration: 2
    stacking: {limit: 1, duration: extend}
    reactions:
      - {before: Damage, stage: vulnerable, steps: [adjust: floor(amount * 1.5)]}

  # 1 for each stack, and then a stack goes. It writes Health, so the two above do not touch it.
  Poison:
    clock: TurnStart
    duration: infinite
    period: 1
    tick_on_apply: false
    stacking: {period: keep}
    modifiers: [{attribute: Health, value: -1}]
    on_execute: [edit: {stacks: stacks - 1}]

# A player can play a card and end its turn. The rest is closed to it.
player_events: [Event.EndTurn]

abilities:
  # Its targets are the fighters, in the order that they act.
  Fight:
    steps:
      - repeat: {times: 100, while: not self.has(Fight.Over)}
        do:
          - for_each: {in: targets, as: fighter}
            do:
              - advance_clock: {clock: TurnStart, of: fighter}
              - {if: self.has(Fight.Over), then: [end]}    # Poison may have done it.
              - change: {attribute: Turns, by: 1, of: fighter}
              - activate: {tags: [Ability.Turn], of: fighter}
              - wait_until: {condition: not fighter.has(State.Acting), timeout: infinite}
              - {if: self.has(Fight.Over), then: [end]}
              - advance_clock: {clock: TurnEnd, of: fighter}

  HeroTurn:
    security: server_only
    tags: [Ability.Turn]
    grants_tags: [State.Acting]
    steps:
      - change: {attribute: Energy, op: override, by: 3}
      - repeat: 4
        do:
          - {if: size(Cards('draw')) == 0, then: [activate: Shuffle]}
          - modify: {entity: "take(Cards('draw'), 1)", properties: {Pile: "'hand'"}}
      - wait_event: {event: Event.EndTurn, timeout: infinite}
      - modify: {entity: Cards('hand'), properties: {Pile: "'discard'"}}

  WormTurn:
    tags: [Ability.Turn]
    steps:
      - if: self.Turns % 2 == 1
        then: [apply: {effect: Bite, to: Foe}]
        else: [apply: {effect: Thrash, to: Foe}, apply: Defend]

  Play:
    requires_tags: [State.Acting]
    let: {card: target}
    targeting: {filter: it.owner == self and it.Pile == 'hand', max_targets: 1}
    cost: {Energy: card.Cost}
    steps:
      - modify: {entity: card, properties: {Pile: "'discard'"}}
      - apply: {spec: card.Does, to: "if(card.OnSelf, self, Foe)"}

  Shuffle:
    security: server_only
    steps:
      - for_each: {in: "join(Cards('draw'), Cards('discard'))", as: card}
        do: [modify: {entity: card, properties: {Pile: "'draw'", Place: random()}}]

  # A simple player, for simulations. Each turn it thinks for a second, and then plays what it can
  # afford, in the order drawn.
  Bot:
    triggers: [tag_added: State.Acting]
    instancing: per_execution    # Its next turn can start before this run has ended.
    steps:
      - wait: 1s
      - for_each: {in: Cards('hand'), as: card}
        do:
          - if: self.has(State.Acting) and card.Cost <= self.Energy
            then: [activate: {ability: Play, targets: card}]
      - send: Event.EndTurn
