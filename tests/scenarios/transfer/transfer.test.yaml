experience: Town

entities:
  hero: {archetype: Hero, position: [0, 0]}
  orc: {archetype: Totem, position: [50, 0], attributes: {Power: 7}}

cases:
  effects and cooldowns keep their time, and a source that stays keeps its last values:
    - advance: 100s
    - apply: {effect: Burn, source: orc, target: hero}
    - advance: 1500ms
    - transfer: {entity: hero}
    - expect: {hero.remaining(Burn): 2.5, hero.Health: 93, size(everyone()): 1}
    - advance: 499ms
    - expect: {hero.Health: 93}
    - advance: 2001ms
    - expect: {hero.Health: 72, hero.stacks(Burn): 0}

  a cast is cancelled, with its hook, and its cooldown goes along:
    - activate: {entity: hero, ability: Cast}
    - advance: 1s
    - transfer: {entity: hero}
    - advance: 2s
    - expect: {hero.Health: 100, hero.Power: 110, hero.cooldown(Cast): 6}

  content says what ends:
    - apply: {effect: Shrine, target: hero}
    - transfer: {entity: hero}
    - expect: {hero.stacks(Shrine): 0, hero.Power: 11}

  a lasting cue plays again on arrival:
    - apply: {effect: Burn, target: hero}
    - expect_cues: [{tag: Cue.Glow, phase: added}]
    - transfer: {entity: hero}
    - expect_cues: [{tag: Cue.Glow, phase: added, at: hero}]

  it leaves one experience and joins the next:
    - apply: {effect: Weather, target: hero}
    - expect: {hero.has(Buff.Zone): true, hero.Health: 110}
    - transfer: {entity: hero, experience: Wilds}
    - expect: {hero.has(Buff.Zone): false, hero.Health: 100}
    - transfer: {entity: hero, experience: Town}
    - expect: {hero.count(Buff.Zone): 1, hero.Health: 110}
    - set: {entity: game, attribute: Power, base: 20}
    - expect: {hero.Health: 120}

  a passive goes on where it was, and its handles still work:
    - grant: {entity: hero, ability: Watch}
    - advance: 4s
    - transfer: {entity: hero}
    - expect: {hero.Starts: 1, hero.has(State.Watching): true, hero.stacks(Vigil): 1}
    - advance: 6s
    - expect: {hero.has(State.Watching): false, hero.stacks(Vigil): 0}

  what listens to the game listens to the next one:
    - grant: {entity: hero, ability: Listen}
    - transfer: {entity: hero}
    - transfer: {entity: hero, experience: Wilds}
    - send: {event: Event.Bell, target: game}
    - expect: {hero.Bells: 1}

  an aura's effect stays behind with the aura, and goes along with its carrier's follower:
    - apply: {effect: Banner, target: orc}
    - move: {entity: hero, position: [45, 0]}
    - activate: {entity: hero, ability: Summon}
    - apply: {effect: Banner, target: hero}
    - expect: {hero.Power: 15, "first(filter(everyone(), it.is(Wolf))).Power": 20}
    - transfer: {entity: hero}
    - expect: {hero.Power: 10, "first(filter(everyone(), it.is(Wolf))).Power": 15}

  a follower keeps its place and its lifespan, and what does not follow stays:
    - activate: {entity: hero, ability: Summon}
    - modify: {entity: orc, owner: hero}
    - advance: 20s
    - transfer: {entity: hero, position: [100, 100]}
    - expect: {size(everyone()): 2, "distance(hero, first(within(hero, 5)))": 1, "first(within(hero, 5)).owner == hero": true}
    - advance: 40s
    - expect: {size(everyone()): 1}

  a body goes with its possessor, and not alone:
    - spawn: {entity: mind}
    - possess: {entity: mind, avatar: hero}
    - {transfer: {entity: hero}, refused: invalid_target}
    - transfer: {entity: mind, position: [3, 4]}
    - expect: {mind.avatar == hero: true, "distance(hero, point(0, 0, 0))": 5}

  only an entity of the world can leave it:
    - {transfer: {entity: game}, refused: invalid_target}
    - {transfer: {entity: nobody}, refused: missing_entity}

  one that is refused comes back with all that it had:
    - apply: {effect: Burn, source: orc, target: hero}
    - advance: 1500ms
    - {transfer: {entity: hero, pack: ../upgrade/old.yaml}, refused: incompatible}
    - expect: {hero.remaining(Burn): 2.5, hero.count(Buff.Zone): 1, "distance(hero, orc)": 50}
