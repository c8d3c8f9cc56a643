# A daily quest that comes back at 04:00 in Berlin, and double experience at weekends.

pack:
  schedules:
    DailyReset: {zone: Europe/Berlin, at: "04:00"}
    Weekend: {zone: Europe/Berlin, weekdays: [saturday], lasts: 2d}

  attribute_sets:
    Progress: {XP: 0, XPRate: 1, Days: 0}

  effects:
    WeekendBonus:
      duration: infinite
      active_while: during(Weekend)
      modifiers: [{attribute: XPRate, op: multiply, value: 2}]

  abilities:
    DailyQuest:
      cooldown: until(DailyReset)
      steps: [change: {attribute: XP, by: 100 * self.XPRate}]
    NewDay:
      triggers: [schedule: DailyReset]
      steps: [change: {attribute: Days, by: 1}]

date: 2027-03-26T12:00:00+01:00    # A Friday. Summer time starts on the Sunday.

entities:
  hero: {attribute_sets: [Progress], effects: [WeekendBonus], abilities: [DailyQuest, NewDay]}

cases:
  the reset stays at 04:00 across the change to summer time:
    - advance_to: 2027-03-27T04:00:00+01:00
    - activate: {entity: hero, ability: DailyQuest}
    - expect: {hero.cooldown(DailyQuest): 23 * 3600}
    - advance_to: 2027-03-28T03:59:59+02:00
    - activate: {entity: hero, ability: DailyQuest}
      refused: cooldown
    - advance: 1s
    - activate: {entity: hero, ability: DailyQuest}
    - expect: {hero.Days: 2}

  experience is doubled from Saturday to Monday:
    - advance_to: 2027-03-26T23:59:59+01:00
    - expect: {hero.XPRate: 1}
    - advance: 1s
    - activate: {entity: hero, ability: DailyQuest}
    - expect: {hero.XP: 200}
    - advance_to: 2027-03-28T23:59:59+02:00
    - expect: {hero.XPRate: 2}
    - advance: 1s
    - expect: {hero.XPRate: 1}

  neither a pause nor a logout shifts them:
    - activate: {entity: hero, ability: DailyQuest}
    - modify: {entity: hero, offline: true}
    - set_clock: {paused: true}
    - advance_to: 2027-03-27T03:59:59+01:00
    - expect: {now: 0, hero.XPRate: 2, hero.cooldown(DailyQuest): 1}
    - advance: 1s
    - can_activate: {entity: hero, ability: DailyQuest}
