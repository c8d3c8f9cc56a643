entities:
  red: {archetype: Mage, position: [0, 0], team: 1, player: ann}
  blue: {archetype: Mage, position: [500, 0], team: 2, player: bob}

cases:
  a bolt is paid for at once, and lands later:
    - {by: ann, activate: {entity: red, ability: Bolt, targets: [blue]}}
    - expect: {red.Mana: 70, red.has(State.Casting): true, blue.Health: 100, blue.Luck: 7}
    - advance: 300ms
    - expect: {blue.Health: 80}
    - {by: ann, activate: {entity: red, ability: Bolt, targets: [blue]}, refused: cooldown}

  clarity halves the cost of a bolt:
    - apply: {effect: Clarity, target: red}
    - {by: ann, activate: {entity: red, ability: Bolt, targets: [blue]}}
    - expect: {red.Mana: 85}

  a slide needs a sprint:
    - {by: ann, activate: {entity: red, ability: Slide}, refused: missing_tags}
    - {by: ann, activate: {entity: red, ability: Sprint}}
    - {by: ann, activate: {entity: red, ability: Slide}}
    - expect: {red.Speed: 900, red.Mana: 85}

  a charged shot is paid for on release, and grows with the hold:
    - {by: ann, input: {entity: red, input: Input.Charge}}
    - advance: 1500ms
    - expect: {red.Mana: 100}
    - {by: ann, input: {entity: red, input: Input.Charge, action: release}}
    - {by: ann, send_targets: {entity: red, targets: [blue]}}
    - expect: {red.Mana: 75, blue.Health: 60}
