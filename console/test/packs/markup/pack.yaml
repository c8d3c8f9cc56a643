# <img src=x onerror="alert(1)"></div><script>alert(1)</script>
attribute_sets:
  Life: {Health: 10}
properties:
  Motto: text
effects:
  <u>Blessed</u>: {duration: 5s, modifiers: [{attribute: Health, value: 1}]}
abilities:
  <u>Pray</u>: {steps: [apply: <u>Blessed</u>]}
items:
  <u>Relic</u>: {}
containers:
  <u>Bag</u>: 2
archetypes:
  <u>Monk</u>:
    attribute_sets: [Life]
    abilities: [<u>Pray</u>]
    containers: [<u>Bag</u>]
    items: [<u>Relic</u>]
