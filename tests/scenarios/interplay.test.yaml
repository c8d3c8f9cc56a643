# Rules that get in each other's way.

pack:
  tags: [Cooldown.Surge, State.Charged]
  attribute_sets:
    Stats:
      Count: 0
      Mana: {base: 40, min: 0, max: 40}
      MaxHealth: 100
      Health: {base: 100, min: 0, max: self.MaxHealth}
  effects:
    Rebate:
      modifiers: [{attribute: Mana, value: -50}, {attribute: Mana, value: 30}]
    Advance:
      modifiers: [{attribute: Mana, value: 30}, {attribute: Mana, value: -50}]
    SurgeCooldown: {duration: 1s, grants_tags: [Cooldown.Surge]}
    SurgeCost:
      modifiers:
        - attribute: Mana
          value: if(target.has(Cooldown.Surge), -60, -10)
    Charge: {duration: infinite, grants_tags: [State.Charged], grants_abilities: [Spark]}
    Spill:
      duration: 10s
      stacking:
        limit: 2
        on_overflow:
          - remove: {effect: Spill, stacks: 1}
    Burst:
      duration: 10s
      stacking:
        limit: 1
        on_overflow:
          - remove: {effect: Burst}
    Thirds:
      duration: 2s
      period: 2 / 3
      tick_on_apply: false
      modifiers: [{attribute: Count, value: 1}]
  abilities:
    Rebate: {cost_effect: Rebate}
    Advance: {cost_effect: Advance}
    Surge: {cost_effect: SurgeCost, cooldown_effect: SurgeCooldown}
    Pact: {cost: {MaxHealth: 80, Health: 30}}
    Blink: {cooldown: 5s}
    Spark:
      triggers: [{tag_present: State.Charged}]
      steps:
        - change: {attribute: Count, by: 1}

entities:
  a: {attribute_sets: [Stats], abilities: [Rebate, Advance, Surge, Pact, Blink]}

cases:
  a cost is paid as its sum, so the minimum cuts no part of it:
    - activate: {entity: a, ability: Rebate}
    - expect: {a.Mana: 20}

  a cost is paid as its sum, so the maximum cuts no part of it:
    - activate: {entity: a, ability: Advance}
    - expect: {a.Mana: 20}

  the cost that was checked is the cost that is paid:
    - activate: {entity: a, ability: Surge}
    - expect: {a.Mana: 30}

  an attribute is paid before the maximum that holds it:
    - activate: {entity: a, ability: Pact}
    - expect: {a.MaxHealth: 20, a.Health: 20}

  an effect that grants a passive and its tag starts it once:
    - apply: {effect: Charge, target: a}
    - expect: {a.Count: 1}

  an overflow whose steps spend a stack adds its own:
    - apply: {effect: Spill, target: a}
    - apply: {effect: Spill, target: a}
    - apply: {effect: Spill, target: a}
    - expect: {a.stacks(Spill): 2}

  an overflow whose steps remove the effect is used up:
    - apply: {effect: Burst, target: a}
    - apply: {effect: Burst, target: a}
    - expect: {a.stacks(Burst): 0}

  rounding a period does not lose the last tick:
    - apply: {effect: Thirds, target: a}
    - advance: 2s
    - expect: {a.Count: 3, a.stacks(Thirds): 0}

  an ability's own cooldown is an effect that can be read and removed:
    - activate: {entity: a, ability: Blink}
    - advance: 1s
    - expect: {'a.remaining("cooldown(Blink)")': 4}
    - remove: {effect: cooldown(Blink), target: a}
    - activate: {entity: a, ability: Blink}
