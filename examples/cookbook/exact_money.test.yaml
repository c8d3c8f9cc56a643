# Gold is a whole number. It is exact up to 9,007,199,254,740,991, and a write that could not be exact
# fails. Prices grow by 15% with each purchase, as in an idle game.

pack:
  attribute_sets:
    Purse:
      Gold: {whole: true, min: 0}
      Mines: {whole: true}
      Taxes: {whole: true, round: up}

  formulas:
    Price: ceil(100 * exp(self.Mines * log(1.15)))

  abilities:
    Earn:
      security: server_only
      parameters: {gold: number}
      steps:
        - atomic:
            - change: {attribute: Gold, by: gold}
            - change: {attribute: Taxes, by: gold / 1000}
    BuyMine:
      cost: {Gold: Price}
      steps: [change: {attribute: Mines, by: 1}]

entities:
  baron: {attribute_sets: [Purse], abilities: [Earn, BuyMine]}

cases:
  one coin counts, right up to the limit:
    - set: {entity: baron, attribute: Gold, base: 9007199254740990}
    - activate: {entity: baron, ability: Earn, parameters: {gold: 1}}
    - expect: {baron.Gold - 9007199254740000: 991, baron.Taxes: 1}
    - activate: {entity: baron, ability: Earn, parameters: {gold: 1}}
      refused: limit_reached
    - expect: {baron.Gold - 9007199254740000: 991, baron.Taxes: 1}

  half a coin is refused:
    - activate: {entity: baron, ability: Earn, parameters: {gold: 10.5}}
      refused: not_finite
    - expect: {baron.Gold: 0}

  prices grow:
    - set: {entity: baron, attribute: Mines, base: 10}
    - set: {entity: baron, attribute: Gold, base: 1405}
    - activate: {entity: baron, ability: BuyMine}
    - expect: {baron.Gold: 1000, "floor(log(baron.Gold, 10))": 3}
