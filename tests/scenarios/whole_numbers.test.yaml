pack:
  attribute_sets:
    Purse:
      Gold: {base: 10, whole: true}
      Near: {whole: true, round: nearest}
      Down: {whole: true, round: down}
      Up: {whole: true, round: up}
  effects:
    Pay: {modifiers: [{attribute: Gold, value: values.By}]}
    Round: {modifiers: [{attribute: Near, value: values.By}, {attribute: Down, value: values.By}, {attribute: Up, value: values.By}]}
    Fortune: {duration: 1s, modifiers: [{attribute: Gold, op: multiply, value: 1.26}]}

entities:
  a: {attribute_sets: [Purse]}

cases:
  a fraction is rounded as the attribute says, on either side of 0:
    - apply: {effect: Round, target: a, values: {By: 2.5}}
    - expect: {a.Near: 3, a.Down: 2, a.Up: 3}
    - apply: {effect: Round, target: a, values: {By: -1.2}}
    - expect: {a.Near: 2, a.Down: 1, a.Up: 1}

  the rounding error of arithmetic is no fraction:
    - apply: {effect: Round, target: a, values: {By: 0.1 * 3 * 100}}
    - apply: {effect: Pay, target: a, values: {By: 0.1 * 3 * 100}}
    - expect: {a.Up == 30: true, a.Gold == 40: true}

  a game server cannot write a fraction, or past the limit:
    - {apply: {effect: Pay, target: a, values: {By: 0.5}}, refused: not_finite}
    - {apply: {effect: Pay, target: a, values: {By: -1e16}}, refused: limit_reached}
    - {set: {entity: a, attribute: Gold, base: 1.5}, refused: not_finite}
    - expect: {a.Gold: 10}

  what a lasting modifier makes of it is rounded down:
    - apply: {effect: Fortune, target: a}
    - expect: {a.Gold: 12}

  logarithms:
    - expect: {log(exp(2)): 2, "log(1000, 10) == 3": true, "log(8, 2) == 3": true, exists(log(0)): false}
