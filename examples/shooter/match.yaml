# Game modes. Create a world with the experience Elimination or Practice, and switch with
# start_experience. What an experience grants also reaches those who join later.

tags:
  - GameplayCue.Scoreboard
  - Input.Scoreboard
  - Phase.Playing
  - Phase.PostGame
  - Phase.WarmUp
  - State.MatchOver

experiences:
  # What every mode includes.
  Standard:
    grants:
      - {archetype: Player, ability_sets: [Participant]}

  # Team 1 (red) against team 2 (blue), first to three kills.
  Elimination:
    includes: [Standard]
    game: [Referee]
    grants:
      - {archetype: Player, ability_sets: [Competitor]}
    on_start: [activate: WarmUp]

  # No phases and no score, and wounds heal.
  Practice:
    includes: [Standard]
    grants:
      - {archetype: Player, ability_sets: [Trainee]}

ability_sets:
  Participant:
    abilities: [Respawn, {ability: ShowScoreboard, input: Input.Scoreboard}]
  Referee:
    attribute_sets: [TeamScore]
    abilities: [WarmUp, Playing, PostGame]
  Competitor:
    attribute_sets: [PlayerScore]
    abilities: [CountDeath]
    effects: [Truce, MatchOver]
  Trainee:
    effects: [Regeneration]

# These come and go with the experience, so each match starts from 0.
attribute_sets:
  TeamScore: {RedScore: 0, BlueScore: 0, ScoreLimit: 3}
  PlayerScore: {Kills: 0, Deaths: 0}

effects:
  # Each player has these two for the whole match, and the game's phase turns them on and off.
  Truce:
    duration: infinite
    active_while: not game.has(Phase.Playing)
    immunity: [Effect.Damage]

  MatchOver:
    duration: infinite
    active_while: game.has(Phase.PostGame)
    grants_tags: [State.MatchOver]

  Regeneration:
    duration: infinite
    period: 1s
    tick_on_apply: false
    active_while: not target.has(State.Dead)
    modifiers:
      - {attribute: Health, value: 10}

abilities:
  # The phases are the game's abilities. Starting one ends the one before.
  WarmUp:
    phase: Phase.WarmUp
    steps:
      - wait: 10s
      - activate: Playing

  Playing:
    phase: Phase.Playing
    steps:
      - wait_until:
          condition: max(self.RedScore, self.BlueScore) >= self.ScoreLimit
          timeout: 10m
      - activate: PostGame

  PostGame:
    phase: Phase.PostGame
    steps:
      - wait: 15s
      - start_experience: Elimination

  # `self` has died, and `instigator` dealt the damage.
  CountDeath:
    triggers:
      - {event: Event.Death.Started, if: game.has(Phase.Playing)}
    steps:
      - change: {attribute: Deaths, by: 1}
      - if: instigator.is_enemy(self)
        then:
          - change: {attribute: Kills, by: 1, of: instigator}
          - if: instigator.team == 1
            then: [change: {attribute: RedScore, by: 1, of: game}]
            else: [change: {attribute: BlueScore, by: 1, of: game}]

  # Shows while its key is held. It has no needs_avatar, so it works between bodies.
  ShowScoreboard:
    tags: [Ability.SurvivesDeath]
    cues: [GameplayCue.Scoreboard]
    steps:
      - wait_input: {for: release, timeout: infinite}
