tags: [Old.Mark, Old.Gone, State.Fast, State.Slow, Cue.A, Cue.B]
attribute_sets:
  Life: {MaxHealth: 100, Health: {base: 100, max: self.MaxHealth}, Power: 10, Luck: 1, Count: 0}
properties: {Note: text, Rank: number, Charge: spec}
effects:
  Haste: {duration: 10s, grants_tags: [State.Fast], modifiers: [{attribute: Power, value: 1}], cues: [Cue.A], grants_abilities: [Dash]}
  Giant: {duration: 10s, modifiers: [{attribute: MaxHealth, value: 50}]}
  Memory: {duration: infinite, modifiers: [{attribute: Count, value: snapshot(source.Power) + snapshot(source.Health)}]}
  Forever: {duration: infinite}
  Flash: {duration: 10s}
  Plain: {duration: 10s}
  Banner: {duration: infinite, aura: {effect: Cheer, radius: 10}}
  Cheer: {duration: infinite, modifiers: [{attribute: Power, value: 5}]}
  Dread: {duration: infinite, modifiers: [{attribute: Power, value: -5}]}
  Sharp: {duration: infinite, modifiers: [{attribute: Power, value: 100}]}
abilities:
  Dash: {steps: []}
  Slide: {steps: []}
  Drum: {steps: [{repeat: 3, do: [wait: 1s, change: {attribute: Count, by: 1}]}]}
  Chant: {steps: [wait: 1s]}
  Hum: {steps: [wait: 1s], on_cancel: [change: {attribute: Count, by: 7}]}
  Guard: {activation: on_grant, steps: [change: {attribute: Count, by: 1}, wait: 1h]}
ability_sets:
  Blade: {effects: [Sharp]}
  Edge: {abilities: [Slide]}
items:
  Sword: {equipped: [Blade], variables: {wear: 0, shine: 1}}
  Relic: {}
containers:
  Bag: {slots: 4}
  Hand: {slots: 1, equips: true}
archetypes:
  Hero: {attribute_sets: [Life], containers: [Bag, Hand], abilities: [Drum, Chant, Hum], tags: [Old.Mark]}
