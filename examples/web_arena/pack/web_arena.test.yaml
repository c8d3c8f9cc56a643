entities:
  red: {archetype: Fighter, position: [0, 0], team: 1, player: red}
  blue: {archetype: Fighter, position: [150, 0], team: 2, player: blue}
  shrine: {archetype: Shrine}

cases:
  a bolt is paid for at once, lands later and burns:
    - {by: red, activate: {entity: red, ability: Bolt, targets: [blue]}}
    - expect: {red.Energy: 80, blue.Health: 100}
    - advance: 300ms
    - expect: {blue.Health: 85}
    - advance: 4s
    - expect: {blue.Health: 81, red.Energy: 100}

  a bash stops a bolt, a sprint and the next cast:
    - {by: red, activate: {entity: red, ability: Sprint}}
    - {by: red, activate: {entity: red, ability: Bolt, targets: [blue]}}
    - expect: {red.Speed: 360}
    - {by: blue, activate: {entity: blue, ability: Bash, targets: [red]}}
    - advance: 1s
    - expect: {red.Speed: 0, blue.Health: 100}
    - {by: red, activate: {entity: red, ability: Bolt, targets: [blue]}, refused: blocked}

  a fighter who is down gets up with full health:
    - set: {entity: blue, attribute: Health, base: 5}
    - {by: red, activate: {entity: red, ability: Bolt, targets: [blue]}}
    - advance: 300ms
    - expect: {blue.has(State.Helpless.Down): true}
    - advance: 3s
    - expect: {blue.Health: 100, blue.has(State.Helpless): false}

  the shrine gives a potion, and then rests:
    - send: {event: Event.Overlap, target: shrine, source: red}
    - send: {event: Event.Overlap, target: shrine, source: red}
    - {by: red, use_item: {entity: red, item: Potion}, refused: requirements}
    - expect: {red.items(Potion): 2}
    - set: {entity: red, attribute: Health, base: 50}
    - {by: red, use_item: {entity: red, item: Potion}}
    - expect: {red.Health: 85, red.items(Potion): 1}
