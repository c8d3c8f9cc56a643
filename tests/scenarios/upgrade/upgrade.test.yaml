pack: old.yaml

entities:
  hero: {archetype: Hero, position: [0, 0]}

cases:
  names follow, bases stay, and what is new is given; and back:
    - set: {entity: hero, attribute: Power, base: 12}
    - upgrade: new.yaml
    - expect: {hero.is(Champion): true, hero.Strength: 12, hero.MaxHealth: 100, hero.Focus: 24, hero.count(New.Mark): 1}
    - expect: {hero.slots(Pack): 4, hero.slots(Purse): 1, hero.stacks(Blessed): 1}
    - {upgrade: old.yaml, error: 'attribute "Focus" holds no value'}

  a lasting effect keeps its time, and does what the new pack says:
    - apply: {effect: Haste, target: hero}
    - advance: 4s
    - upgrade: new.yaml
    - expect: {hero.remaining(Haste): 6, hero.Strength: 20, hero.has(State.Fast): false, hero.has(State.Slow): true}
    - expect: {hero.granted(Dash): false, hero.granted(Slide): true}
    - advance: 6s
    - expect: {hero.Strength: 10, hero.has(State): false, hero.granted(Slide): false}
    - expect_cues: [{tag: Cue.A, phase: added}, {tag: Cue.B, phase: removed}]

  a lower maximum cuts as it always does:
    - apply: {effect: Giant, target: hero}
    - set: {entity: hero, attribute: Health, base: 150}
    - upgrade: new.yaml
    - expect: {hero.base.Health: 120}

  a snapshot of the same formula is kept, and a new one is taken now:
    - apply: {effect: Memory, target: hero}
    - set: {entity: hero, attribute: Health, base: 1}
    - set: {entity: hero, attribute: MaxHealth, base: 7}
    - upgrade: new.yaml
    - expect: {hero.Count: 107}

  a duration, a period and a variable that are new start now:
    - apply: {effect: Forever, target: hero}
    - advance: 1h
    - upgrade: new.yaml
    - advance: 1h
    - expect: {hero.Count: 12, hero.stacks(Forever): 0}

  an aura's members change with it:
    - spawn: {entity: ally, archetype: Hero, position: [1, 0]}
    - apply: {effect: Banner, target: hero}
    - upgrade: new.yaml
    - expect: {ally.Strength: 5, ally.stacks(Cheer): 0}

  a run goes on from the same wait, in the same round:
    - activate: {entity: hero, ability: Drum}
    - advance: 1500ms
    - upgrade: new.yaml
    - advance: 9s
    - expect: {hero.Count: 21, hero.running(Drum): 0}

  a run that cannot go on is cancelled if the pack allows, and a passive starts again:
    - activate: {entity: hero, ability: Hum}
    - grant: {entity: hero, ability: Guard}
    - upgrade: new.yaml
    - expect: {hero.Count: 18, hero.running(Hum): 0, hero.running(Guard): 1}

  equipment grants what it now does:
    - add_items: {entity: hero, item: Sword, container: Hand, variables: {wear: 5}}
    - upgrade: new.yaml
    - expect: {hero.Strength: 10, hero.granted(Slide): true, "hero.item_variable(Sword, damage)": 5, "hero.item_variable(Sword, quality)": 3}
    - move_items: {entity: hero, item: Sword, to_container: Pack}
    - expect: {hero.granted(Slide): false}

  every kind of loss is named, and nothing changes:
    - activate: {entity: hero, ability: Chant}
    - {upgrade: new.yaml, error: 'a run of "Chant" cannot go on'}
    - add_items: {entity: hero, item: Relic}
    - {upgrade: new.yaml, error: 'item "Relic" is not in the other pack; to let it go, list it under upgrade.drop.items'}
    - add_items: {entity: hero, item: Sword, variables: {shine: 2}}
    - {upgrade: new.yaml, error: 'variable "shine"'}
    - set: {entity: hero, attribute: Luck, base: 2}
    - {upgrade: new.yaml, error: 'attribute "Luck"'}
    - add_tag: {entity: hero, tag: Old.Gone}
    - {upgrade: new.yaml, error: 'tag "Old.Gone"'}
    - modify: {entity: hero, properties: {Rank: 3}}
    - {upgrade: new.yaml, error: 'property "Rank" has another type'}
    - apply: {effect: Flash, target: hero}
    - {upgrade: new.yaml, error: 'effect "Flash" is instant'}
    - apply: {effect: Plain, target: hero}
    - {upgrade: new.yaml, error: 'effect "Plain" was applied without the value "Amount"'}
    - expect: {hero.running(Chant): 1, hero.items(Relic): 1, hero.Luck: 2, hero.stacks(Flash): 1}
