# Activation, blocking, cancelling, instancing and grants.

pack:
  tags: [Ability.Spell.Fire, Ability.Melee, State.Armed.Sword, State.Ready, State.Stunned, State.Silenced, State.Busy]
  attribute_sets:
    Stats: {X: 0, Y: 0, Mana: 10}
  effects:
    Wand: {duration: values.D, grants_abilities: [Zap]}
    Staff: {duration: 1s, grants_abilities: [{ability: Zap, level: 4}]}
    Quiver: {duration: infinite, stacking: {}, grants_abilities: [Zap]}
    Scroll: {duration: infinite, grants_abilities: [Read]}
    Glow: {duration: 5s}
  abilities:
    Fire:
      tags: [Ability.Spell.Fire]
      grants_tags: [State.Busy]
      steps: [{apply: {effect: Glow}}, {wait: 2s}, {change: {attribute: X, by: 1}}]
    Swing:
      tags: [Ability.Melee]
      requires_tags: [State.Armed, State.Ready]
      blocked_by_tags: [State.Stunned, State.Silenced]
      steps: [{wait: 1s}, {change: {attribute: X, by: 1}}]
    Guard: {instancing: per_execution, blocks: [Ability.Spell], steps: [{wait: 1s}]}
    Interrupt: {cancels: [Ability.Spell], cost: {Mana: 10}, steps: [{change: {attribute: Y, by: self.count(State.Busy)}}]}
    Solo:
      tags: [Ability.Spell]
      cancels: [Ability.Spell]
      instancing: per_execution
      steps: [{wait: 2s}, {change: {attribute: X, by: 1}}]
    Restart:
      retrigger: true
      cost: {Mana: 5}
      grants_tags: [State.Busy]
      steps: [{wait: 2s}, {change: {attribute: X, by: 1}}]
    Volley:
      instancing: per_execution
      grants_tags: [State.Busy]
      steps: [{let: {mine: self.Y}}, {wait: 2s}, {change: {attribute: X, by: mine}}]
    Zap: {steps: [{change: {attribute: Y, by: level}}, {wait: 3s}, {change: {attribute: X, by: level}}]}
    Read:
      steps: [{change: {attribute: X, by: 1}}, {remove: {effect: Scroll}}, {change: {attribute: X, by: 10}}]
    Poke: {steps: [{wait: 1s}, {change: {attribute: X, by: 1, of: target}}]}
    Everything: {cooldown: 1s, cost: {Mana: 10}, blocked_by_tags: [State.Stunned], steps: [{wait: 9s}]}

entities:
  a:
    attribute_sets: [Stats]
    abilities: [Fire, Swing, Guard, Interrupt, Solo, Restart, Volley, Poke, Everything]
  b: {attribute_sets: [Stats], abilities: [Fire]}

cases:
  an ability needs a grant:
    - {activate: {entity: b, ability: Swing}, refused: not_granted}

  an ability holds its tags until its steps end, and its effects outlive it:
    - activate: {entity: a, ability: Fire}
    - expect: {a.has(State.Busy): true, a.has(Ability): false, a.running(Fire): 1}
    - advance: 2s
    - expect: {a.has(State.Busy): false, a.running(Fire): 0, a.X: 1, a.stacks(Glow): 1}

  the owner needs all the required tags:
    - add_tag: {entity: a, tag: State.Armed.Sword}
    - {activate: {entity: a, ability: Swing}, refused: missing_tags}
    - add_tag: {entity: a, tag: State.Ready}
    - activate: {entity: a, ability: Swing}

  any one blocking tag refuses a start but stops no run:
    - add_tag: {entity: a, tag: State.Armed}
    - add_tag: {entity: a, tag: State.Ready}
    - activate: {entity: a, ability: Swing}
    - add_tag: {entity: a, tag: State.Silenced}
    - advance: 1s
    - expect: {a.X: 1}
    - {activate: {entity: a, ability: Swing}, refused: blocked}

  blocks are counted and reach only the owner:
    - activate: {entity: a, ability: Guard}
    - advance: 500ms
    - activate: {entity: a, ability: Guard}
    - advance: 500ms
    - {activate: {entity: a, ability: Fire}, refused: blocked}
    - activate: {entity: b, ability: Fire}
    - advance: 500ms
    - activate: {entity: a, ability: Fire}

  a block lets a running ability finish:
    - activate: {entity: a, ability: Fire}
    - activate: {entity: a, ability: Guard}
    - advance: 2s
    - expect: {a.X: 1}

  cancels ends the owner's matching runs before the first step:
    - activate: {entity: a, ability: Fire}
    - activate: {entity: b, ability: Fire}
    - activate: {entity: a, ability: Guard}
    - activate: {entity: a, ability: Interrupt}
    - expect: {a.Y: 0, a.running(Guard): 1}
    - advance: 2s
    - expect: {a.X: 0, b.X: 1}

  a refused ability cancels nothing:
    - set: {entity: a, attribute: Mana, base: 0}
    - activate: {entity: a, ability: Fire}
    - {activate: {entity: a, ability: Interrupt}, refused: cost}
    - expect: {a.running(Fire): 1}

  a run never cancels itself:
    - activate: {entity: a, ability: Solo}
    - advance: 2s
    - expect: {a.X: 1}

  by default there is one run at a time:
    - activate: {entity: a, ability: Fire}
    - {activate: {entity: a, ability: Fire}, refused: already_active}
    - advance: 2s
    - activate: {entity: a, ability: Fire}

  retrigger restarts the run and pays again:
    - activate: {entity: a, ability: Restart}
    - advance: 1s
    - activate: {entity: a, ability: Restart}
    - advance: 1s
    - expect: {a.X: 0, a.Mana: 0, a.running(Restart): 1, a.count(State.Busy): 1}
    - {activate: {entity: a, ability: Restart}, refused: cost}
    - advance: 1s
    - expect: {a.X: 1}

  overlapping runs each have their own tags and variables:
    - set: {entity: a, attribute: Y, base: 1}
    - activate: {entity: a, ability: Volley}
    - set: {entity: a, attribute: Y, base: 10}
    - activate: {entity: a, ability: Volley}
    - expect: {a.count(State.Busy): 2}
    - advance: 2s
    - expect: {a.X: 11}

  cancel ends every run, and does nothing when there is none:
    - set: {entity: a, attribute: Y, base: 1}
    - activate: {entity: a, ability: Volley}
    - activate: {entity: a, ability: Volley}
    - cancel: {entity: a, ability: Volley}
    - cancel: {entity: a, ability: Volley}
    - advance: 2s
    - expect: {a.X: 0, a.has(State.Busy): false}

  a run is cancelled only with its last grant:
    - apply: {effect: Wand, target: a, values: {D: 1}}
    - apply: {effect: Wand, target: a, values: {D: 2}}
    - activate: {entity: a, ability: Zap}
    - advance: 1s
    - expect: {a.running(Zap): 1}
    - advance: 5s
    - expect: {a.X: 0, a.granted(Zap): false}

  an ability granted twice runs at the higher level:
    - apply: {effect: Wand, target: a, values: {D: 9}}
    - apply: {effect: Staff, target: a}
    - activate: {entity: a, ability: Zap}
    - advance: 3s
    - activate: {entity: a, ability: Zap}
    - expect: {a.X: 4, a.Y: 5}

  a grant lasts as long as any of its stack:
    - apply: {effect: Quiver, target: a}
    - activate: {entity: a, ability: Zap}
    - apply: {effect: Quiver, target: a}
    - remove: {effect: Quiver, target: a, stacks: 1}
    - expect: {a.running(Zap): 1}
    - remove: {effect: Quiver, target: a, stacks: 1}
    - expect: {a.running(Zap): 0, a.granted(Zap): false}

  an ability that removes its own grant stops there:
    - apply: {effect: Scroll, target: a}
    - activate: {entity: a, ability: Read}
    - expect: {a.X: 1}

  a run ends when its owner leaves:
    - activate: {entity: a, ability: Poke, targets: [b]}
    - despawn: {entity: a}
    - advance: 1s
    - expect: {b.X: 0}

  the reason is the first of cooldown, cost, tags and already running:
    - activate: {entity: a, ability: Everything}
    - add_tag: {entity: a, tag: State.Stunned}
    - {activate: {entity: a, ability: Everything}, refused: cooldown}
    - advance: 1s
    - {activate: {entity: a, ability: Everything}, refused: cost}
    - set: {entity: a, attribute: Mana, base: 10}
    - {activate: {entity: a, ability: Everything}, refused: blocked}
    - remove_tag: {entity: a, tag: State.Stunned}
    - {activate: {entity: a, ability: Everything}, refused: already_active}
    - expect: {a.Mana: 10}
