upgrade:
  renamed:
    attributes: {Power: Might, Might: Strength}
    variables: {wear: damage}
    archetypes: {Hero: Champion}
    containers: {Bag: Pack}
  drop: {runs: [Hum, Guard]}
tags: [New.Mark, State.Fast, State.Slow, Cue.A, Cue.B]
tag_redirects: {Old.Mark: New.Mark}
attribute_sets:
  Life: {MaxHealth: 500, Health: {base: 500, max: self.MaxHealth}, Strength: 10, Count: 0, Focus: self.Strength * 2}
properties: {Note: text, Rank: text, Charge: spec}
effects:
  Haste: {duration: 99s, grants_tags: [State.Slow], modifiers: [{attribute: Strength, op: multiply, value: 2}], cues: [Cue.B], grants_abilities: [Slide]}
  Giant: {duration: 10s, modifiers: [{attribute: MaxHealth, value: 20}]}
  Memory: {duration: infinite, modifiers: [{attribute: Count, value: snapshot(source.Health) + snapshot(source.MaxHealth)}]}
  Forever: {duration: 3s, period: 1s, variables: {left: 4}, modifiers: [{attribute: Count, value: left}]}
  Flash: {}
  Plain: {duration: 10s, modifiers: [{attribute: Count, value: values.Amount}]}
  Banner: {duration: infinite, aura: {effect: Dread, radius: 10}}
  Cheer: {duration: infinite, modifiers: [{attribute: Strength, value: 5}]}
  Dread: {duration: infinite, modifiers: [{attribute: Strength, value: -5}]}
  Sharp: {duration: infinite, modifiers: [{attribute: Strength, value: 100}]}
  Blessed: {duration: infinite}
abilities:
  Dash: {steps: []}
  Slide: {steps: []}
  Drum: {steps: [cue: Cue.A, {repeat: 3, do: [cue: Cue.A, wait: 1s, change: {attribute: Count, by: 10}]}]}
  Chant: {steps: [wait: 1s, wait: 1s]}
  Hum: {steps: [wait: 1s, commit]}
  Guard: {activation: on_grant, steps: [change: {attribute: Count, by: 10}, wait: 1h, wait: 1h]}
ability_sets:
  Blade: {effects: [Sharp]}
  Edge: {abilities: [Slide]}
items:
  Sword: {equipped: [Edge], variables: {damage: 0, quality: 3}}
containers:
  Pack: {slots: 9}
  Hand: {slots: 1, equips: true}
  Purse: {slots: 1}
archetypes:
  Champion: {attribute_sets: [Life], containers: [Pack, Hand, Purse], abilities: [Drum, Chant, Hum], tags: [New.Mark], effects: [Blessed]}
