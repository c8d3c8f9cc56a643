tags: [Buff.Zone, State.Watching, Event.Bell, Cue.Glow]
attribute_sets:
  Life: {Health: 100, Power: 10, Starts: 0, Bells: 0}
properties: {Rival: entity}
effects:
  Burn: {duration: 4s, period: 1s, tick_on_apply: false, modifiers: [{attribute: Health, value: -source.Power}], cues: [Cue.Glow]}
  Shrine: {duration: 1h, transfer: end, on_remove: [{if: 'reason == "transfer"', then: [change: {attribute: Power, by: 1}]}]}
  Banner: {duration: infinite, aura: {effect: Inspired, radius: 10}}
  Inspired: {duration: infinite, modifiers: [{attribute: Power, value: 5}]}
  Vigil: {duration: infinite, modifiers: [{attribute: Health, value: 1}]}
  Weather: {duration: infinite, modifiers: [{attribute: Health, value: game.Power, if: exists(game.Power)}]}
abilities:
  Cast: {cooldown: 9s, on_cancel: [change: {attribute: Power, by: 100}], steps: [wait: 2s, change: {attribute: Health, by: -50}]}
  Watch:
    activation: on_grant
    grants_tags: [State.Watching]
    steps:
      - change: {attribute: Starts, by: 1}
      - apply: {effect: Vigil, as: vigil}
      - wait: 10s
      - remove: {handle: vigil}
  Listen:
    activation: on_grant
    steps: [{repeat: 9, do: [wait_event: {event: Event.Bell, on: game}, change: {attribute: Bells, by: 1}]}]
  Summon: {steps: [spawn: {archetype: Wolf, owner: self, position: "self.position + point(1, 0, 0)"}]}
ability_sets:
  ZoneKit: {tags: [Buff.Zone]}
  Sky: {attribute_sets: [Life]}
experiences:
  Town: {game: [Sky], grants: [{archetype: Hero, ability_sets: [ZoneKit]}]}
  Wilds: {}
archetypes:
  Hero: {attribute_sets: [Life], abilities: [Cast, Summon]}
  Wolf: {attribute_sets: [Life], follows_owner: true, lifespan: 1m}
  Totem: {attribute_sets: [Life]}
