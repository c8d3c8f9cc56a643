# The patch: burns and fireballs are weaker, everyone is tougher, curses are gone, and mages can ward.

upgrade:
  renamed:
    abilities: {Fireball: Firebolt}
    items: {Potion: HealingPotion}
  drop:
    effects: [Curse]    # Without this, a world with a cursed mage is refused.
  shift: [MaxHealth]    # Without this, live mages keep their 100.

tags: [Debuff.Burning]

attribute_sets:
  Life:
    MaxHealth: 120
    Health: {base: self.MaxHealth, min: 0, max: self.MaxHealth}

effects:
  Burn:
    duration: 6s
    period: 1s
    tick_on_apply: false
    grants_tags: [Debuff.Burning]
    modifiers: [{attribute: Health, value: -5}]
  Warded: {duration: 10s, immunity: [Debuff]}

abilities:
  Firebolt:
    cooldown: 5s
    steps: [wait: 1s, change: {attribute: Health, by: -20, of: target}]
  Ward: {steps: [apply: Warded]}

items:
  HealingPotion: {stack: 5}

containers:
  Bag: {slots: 4}

archetypes:
  Mage: {attribute_sets: [Life], abilities: [Firebolt, Ward], containers: [Bag], items: [HealingPotion]}
