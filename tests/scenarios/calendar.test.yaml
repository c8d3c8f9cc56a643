pack:
  schedules:
    Skipped: {zone: America/New_York, at: "02:30"}
    Repeated: {zone: America/New_York, at: "01:30"}
    Payday: {days: [-1], at: "12:00"}
    Unlucky: {days: [13], weekdays: [friday]}
    LeapDay: {months: [2], days: [29]}
    Tide: {at: "01:00", every: 8h, lasts: 1h}
    Fair: {first_day: 2027-03-15, last_day: 2027-03-16, lasts: 1d}
  formulas:
    Day: 1d
  attribute_sets:
    Stats: {Starts: 0, Ends: 0, Ticks: 0}
  effects:
    Pass: {duration: Day, clock: wall, period: 6h, tick_on_apply: false, modifiers: [{attribute: Ticks, value: 1}]}
    Market: {duration: until_end(Fair)}
  abilities:
    Rise: {triggers: [schedule: Tide], steps: [change: {attribute: Starts, by: 1}]}
    Fall: {triggers: [schedule_ended: Tide], steps: [change: {attribute: Ends, by: 1}]}
    Raid: {cooldown: until(Payday), charges: 3}
    Sleep: {steps: [wait: until(Skipped), change: {attribute: Ticks, by: 1}]}
    Queue: {steps: [wait_until: during(Fair), change: {attribute: Ticks, by: 1}]}

date: 2027-03-13T12:00:00Z

entities:
  a: {attribute_sets: [Stats], abilities: [Rise, Fall, Raid, Sleep, Queue]}

cases:
  a start that summer time skips comes at the change:
    - expect: {next_start(Skipped): "date('2027-03-14T03:00:00-04:00')", last_start(Skipped): "date('2027-03-13T02:30:00-05:00')"}

  a start that winter time repeats comes once:
    - revoke: {entity: a, ability: Rise}
    - advance_to: 2027-11-07T01:30:00-04:00
    - expect: {next_start(Repeated): "date('2027-11-08T01:30:00-05:00')"}

  days, weekdays and months must all agree:
    - expect:
        next_start(Payday): date('2027-03-31T12:00:00Z')
        next_start(Unlucky): date('2027-08-13T00:00:00Z')
        next_start(LeapDay): date('2028-02-29T00:00:00Z')
        last_start(LeapDay): date('2024-02-29T00:00:00Z')
        starts_since(Payday, date('2026-12-31T12:00:00Z')): 2

  each start and end triggers, at any rate of time:
    - set_clock: {rate: 0.5}
    - advance: 2d
    - expect: {a.Starts: 6, a.Ends: 6, now: 86400, wall_time: "date('2027-03-15T12:00:00Z')"}

  a season starts and ends:
    - activate: {entity: a, ability: Queue}
    - advance_to: 2027-03-15T00:00:00Z
    - expect: {a.Ticks: 1, until_end(Fair): 86400}
    - advance: 1d
    - apply: {effect: Market, target: a}
    - advance: 1d
    - expect: {during(Fair): false, exists(next_start(Fair)): false, a.stacks(Market): 0}

  all the charges come back together:
    - activate: {entity: a, ability: Raid}
    - advance: 1d
    - activate: {entity: a, ability: Raid}
    - expect: {a.charges(Raid): 1}
    - advance_to: 2027-03-31T12:00:00Z
    - expect: {a.charges(Raid): 3}

  an effect and a wait on the wall clock go on through a pause:
    - apply: {effect: Pass, target: a}
    - activate: {entity: a, ability: Sleep}
    - set_clock: {paused: true}
    - advance: 18h
    - expect: {a.Ticks: 3, a.remaining(Pass): 6 * 3600}
    - advance: 6h
    - expect: {a.Ticks: 5, a.stacks(Pass): 0}

  a daily cooldown goes along to another world:
    - activate: {entity: a, ability: Raid}
    - advance: 1d
    - transfer: {entity: a}
    - expect: {a.charges(Raid): 2}
    - advance_to: 2027-03-31T12:00:00Z
    - expect: {a.charges(Raid): 3}
