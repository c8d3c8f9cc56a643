# Each step, its defaults, and what happens when one fails.

pack:
  tags: [Debuff.Slow, Debuff.Weak, Cue.Spark]
  attribute_sets:
    Stats: {X: 0, Y: 0, Power: 1}
    Other: {Z: 0}
  effects:
    Give: {modifiers: [{attribute: X, value: level * source.Power}]}
    Valued: {modifiers: [{attribute: X, value: values.Data.Amount}]}
    NeedsY: {apply_if: target.Y > 0, modifiers: [{attribute: X, value: 1}]}
    ReadsZ: {modifiers: [{attribute: X, value: 1 + target.Z}]}
    Slow: {duration: infinite, tags: [Debuff.Slow]}
    Weak: {duration: infinite, grants_tags: [Debuff.Weak], stacking: {}}
    Double: {duration: infinite, modifiers: [{attribute: X, op: multiply, value: 2}]}
    Drain:
      on_apply:
        - let: {took: target.Power}
        - change: {attribute: Power, by: -took}
        - change: {attribute: Power, by: took, of: source}
        - remove: {effect: Slow}
        - end
        - change: {attribute: Y, by: 1}
  abilities:
    Default: {steps: [{apply: {effect: Give}}, {cue: {tag: Cue.Spark}}]}
    First: {steps: [{apply: {effect: Give, to: target}}, {change: {attribute: Y, by: 1}}]}
    All: {steps: [{apply: {effect: Give, to: targets, level: level + 1}}, {cue: {tag: Cue.Spark, at: targets}}]}
    Pass: {steps: [{apply: {effect: Valued, values: {Data.Amount: "max(self.Power, 1) * 2"}}}]}
    Choosy: {steps: [{apply: {effect: NeedsY, to: targets}}, {change: {attribute: Y, by: 1}}]}
    Reader: {steps: [{apply: {effect: ReadsZ, to: targets}}, {change: {attribute: Z, by: 5, of: targets}}]}
    Delayed: {steps: [{wait: 1s}, {change: {attribute: X, by: 1, of: targets}}, {change: {attribute: Y, by: 1 + target.X}}]}
    Shed: {steps: [{remove: {effect: Slow}}, {remove: {effect: Weak, stacks: level}}, {change: {attribute: Y, by: 1}}]}
    Purge: {steps: [{remove: {tags: [Debuff], from: target}}]}
    Grow: {steps: [{change: {attribute: X, by: 5}}]}
    Remember:
      steps:
        - let: {n: self.Power, who: target, all: targets, big: self.Power > 5}
        - wait: 1s
        - if: big
          then: [{change: {attribute: X, by: n, of: who}}, {change: {attribute: Y, by: n, of: all}}]
    Count:
      steps:
        - let: {n: 1}
        - wait: 1s
        - let: {n: n + 1}
        - wait: 1s
        - change: {attribute: X, by: n}
    Branch:
      steps:
        - if: self.Power > 5
          then:
            - wait: 1s
            - if: self.Y > 0
              then: [end]
            - change: {attribute: X, by: 1}
          else: [{change: {attribute: X, by: 10}}]
        - change: {attribute: X, by: 100}
    BadTest:
      steps:
        - if: target.Z == 0
          then: [{change: {attribute: X, by: 1}}]
          else: [{change: {attribute: X, by: 10}}]
        - change: {attribute: X, by: 100}
    Pause: {steps: [{wait: self.Power - 8}, {change: {attribute: X, by: 1}}]}

entities:
  a:
    attribute_sets: [Stats]
    attributes: {Power: 10}
    abilities:
      [{ability: Default, level: 3}, {ability: Shed, level: 2}, First, All, Pass, Choosy, Reader,
       Delayed, Purge, Grow, Remember, Count, Branch, BadTest, Pause]
  b: {attribute_sets: [Stats]}
  c: {attribute_sets: [Stats, Other], attributes: {Y: 1}}

cases:
  apply defaults to the owner and inherits the level of the grant:
    - activate: {entity: a, ability: Default, targets: [b]}
    - expect: {a.X: 30, b.X: 0}

  target is the first of the targets, and the owner is the source:
    - activate: {entity: a, ability: First, targets: [c, b]}
    - expect: {c.X: 10, b.X: 0}

  apply takes a list and a level:
    - activate: {entity: a, ability: All, targets: [b, c]}
    - expect: {a.X: 0, b.X: 20, c.X: 20}

  apply sets caller values from formulas:
    - activate: {entity: a, ability: Pass}
    - expect: {a.X: 20}

  a target that is not there fails only its step:
    - activate: {entity: a, ability: First}
    - expect: {a.X: 0, a.Y: 1}

  a refused effect stops neither the other targets nor the steps:
    - activate: {entity: a, ability: Choosy, targets: [b, c]}
    - expect: {b.X: 0, c.X: 1, a.Y: 1}

  a missing attribute fails only the target that lacks it:
    - activate: {entity: a, ability: Reader, targets: [b, c]}
    - expect: {b.X: 0, c.X: 1, c.Z: 5}

  a target that left during a wait is passed over:
    - activate: {entity: a, ability: Delayed, targets: [b, c]}
    - despawn: {entity: b}
    - advance: 1s
    - expect: {c.X: 1, a.Y: 0, a.running(Delayed): 0}

  remove takes every instance, or so many stacks:
    - apply: {effect: Slow, target: a}
    - apply: {effect: Slow, target: a}
    - apply: {effect: Weak, target: a}
    - apply: {effect: Weak, target: a}
    - apply: {effect: Weak, target: a}
    - activate: {entity: a, ability: Shed}
    - expect: {a.stacks(Slow): 0, a.stacks(Weak): 1}

  removing what is absent does nothing:
    - activate: {entity: a, ability: Shed}
    - expect: {a.Y: 1}

  remove by tags matches what an effect is and what it grants:
    - apply: {effect: Slow, target: a}
    - apply: {effect: Slow, target: b}
    - apply: {effect: Weak, target: b}
    - apply: {effect: Double, target: b}
    - activate: {entity: a, ability: Purge, targets: [b]}
    - expect: {a.stacks(Slow): 1, b.stacks(Slow): 0, b.stacks(Weak): 0, b.stacks(Double): 1}

  change adds to the base:
    - apply: {effect: Double, target: a}
    - activate: {entity: a, ability: Grow}
    - expect: {a.base.X: 5, a.X: 10}

  in an effect steps default to the target, and end stops the hook:
    - apply: {effect: Slow, target: a}
    - apply: {effect: Slow, target: b}
    - apply: {effect: Drain, source: a, target: b}
    - expect: {a.Power: 11, b.Power: 0, a.stacks(Slow): 1, b.stacks(Slow): 0, b.Y: 0}

  variables of every type survive a wait:
    - activate: {entity: a, ability: Remember, targets: [b, c]}
    - set: {entity: a, attribute: Power, base: 0}
    - advance: 1s
    - expect: {b.X: 10, c.X: 0, b.Y: 10, c.Y: 11}

  a variable can be set again:
    - activate: {entity: a, ability: Count}
    - advance: 2s
    - expect: {a.X: 2}

  a branch may wait, and the steps go on after it:
    - activate: {entity: a, ability: Branch}
    - expect: {a.X: 0}
    - advance: 1s
    - expect: {a.X: 101}

  else runs when the test is false:
    - set: {entity: a, attribute: Power, base: 0}
    - activate: {entity: a, ability: Branch}
    - expect: {a.X: 110}

  end stops the ability from inside a branch:
    - activate: {entity: a, ability: Branch}
    - set: {entity: a, attribute: Y, base: 1}
    - advance: 1s
    - expect: {a.X: 0, a.running(Branch): 0}

  a test that fails takes neither branch:
    - activate: {entity: a, ability: BadTest, targets: [b]}
    - expect: {a.X: 100}

  a wait may be a formula:
    - activate: {entity: a, ability: Pause}
    - advance: 1.9s
    - expect: {a.X: 0}
    - advance: 0.1s
    - expect: {a.X: 1}

  a wait of zero or less does not pause:
    - set: {entity: a, attribute: Power, base: 8}
    - activate: {entity: a, ability: Pause}
    - set: {entity: a, attribute: Power, base: 0}
    - activate: {entity: a, ability: Pause}
    - expect: {a.X: 2}
