# A game as it shipped. v2.yaml is its first balance patch.

tags: [Debuff.Burning]

attribute_sets:
  Life:
    MaxHealth: 100
    Health: {base: self.MaxHealth, min: 0, max: self.MaxHealth}

effects:
  Burn:
    duration: 4s
    period: 1s
    tick_on_apply: false
    grants_tags: [Debuff.Burning]
    modifiers: [{attribute: Health, value: -10}]
  Curse: {duration: 1h, modifiers: [{attribute: MaxHealth, value: -20}]}

abilities:
  Fireball:
    cooldown: 5s
    steps: [wait: 1s, change: {attribute: Health, by: -30, of: target}]

items:
  Potion: {stack: 5}

containers:
  Bag: {slots: 4}

archetypes:
  Mage: {attribute_sets: [Life], abilities: [Fireball], containers: [Bag], items: [Potion]}
