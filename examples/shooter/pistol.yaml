# A weapon is an entity that holds its own ammunition. It grants an ability set to its owner with
# itself as the source object, so in those abilities `source_object` is the weapon.

tags:
  - Ability.Action.Fire
  - Ability.Action.Reload
  - Event.Reload.MagazineIn
  - GameplayCue.Pistol.Fire
  - GameplayCue.Pistol.Impact
  - Input.Fire
  - Input.Reload

attribute_sets:
  Gun:
    BulletDamage: 25
    MagazineSize: 6
    Ammo: {base: self.MagazineSize, min: 0, max: self.MagazineSize}
    SpareAmmo: {base: 12, min: 0}

archetypes:
  Pistol:
    attribute_sets: [Gun]
    abilities: [ArmOwner]

ability_sets:
  Pistol:
    abilities:
      - {ability: Fire, input: Input.Fire}
      - {ability: Reload, input: Input.Reload}

formulas:
  Headshot: exists(hit.part) and hit.part == 'head'

effects:
  Bullet:
    tags: [Effect.Damage]
    apply_if: source.is_enemy(target)    # No friendly fire.
    let:
      damage: source_object.BulletDamage * if(Headshot, 2, 1)
    modifiers:
      - {attribute: Damage, value: damage}
    cues:
      - {tag: GameplayCue.Pistol.Impact, magnitude: damage}

montages:
  ChangeMagazine:
    length: 1500ms
    notifies: [{at: 1s, event: Event.Reload.MagazineIn}]

abilities:
  # The pistol's own ability. It runs until the pistol leaves the world.
  ArmOwner:
    activation: on_grant
    steps:
      - grant: {set: Pistol, to: self.owner, source_object: self}
      - wait_until: false
    on_end:
      - if: exists(self.owner)
        then: [revoke: {set: Pistol, from: self.owner, source_object: self}]

  Fire:
    tags: [Ability.Action.Fire]
    activation: while_held
    needs_avatar: true
    cooldown: 250ms
    extra_costs:
      - needs: source_object.Ammo >= 1
        pay: [change: {attribute: Ammo, by: -1, of: source_object}]
    targeting: {range: 5000, min_targets: 0, player_hits: 1}
    steps:
      - cue: GameplayCue.Pistol.Fire
      # A press can bring its hits. For the shots that follow while the trigger is held, the game
      # server answers with send_targets. No answer is a miss.
      - if: size(hits) == 0
        then: [wait_targets: {timeout: 100ms}]
      - apply: {effect: Bullet, to: hits, causer: source_object}
      - if: source_object.Ammo == 0 and source_object.SpareAmmo > 0
        then: [activate: Reload]

  # The rounds move at the montage's notify, so a reload that is cut short before it gives none.
  Reload:
    tags: [Ability.Action.Reload]
    needs_avatar: true
    group: replaceable
    blocks: [Ability.Action.Fire]
    let:
      rounds: min(source_object.MagazineSize - source_object.Ammo, source_object.SpareAmmo)
    activate_if: rounds > 0
    steps:
      - parallel:
          - - play: {montage: ChangeMagazine}
          - - wait_event: {event: Event.Reload.MagazineIn, timeout: infinite}
            - change: {attribute: SpareAmmo, by: -rounds, of: source_object}
            - change: {attribute: Ammo, by: rounds, of: source_object}
