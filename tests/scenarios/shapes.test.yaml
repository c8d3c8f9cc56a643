pack:
  tags: [Lit]
  effects:
    Light: {duration: infinite, grants_tags: [Lit]}
    Torch: {duration: infinite, aura: {effect: Light, shape: "sector(100, 30)"}}
    Glow: {duration: infinite, aura: {effect: Light, radius: 50}}
  abilities:
    Grow: {steps: [modify: {shape: circle(45)}]}

entities:
  a: {position: [0, 0]}
  east: {position: [90, 0], abilities: [Grow]}
  north: {position: [0, 90]}
  giant: {position: [-130, 0], shape: sphere(40)}

cases:
  an aura turns with its bearer:
    - apply: {effect: Torch, target: a}
    - expect: {east.has(Lit): true, north.has(Lit): false, giant.has(Lit): false}
    - move: {entity: a, facing: [-1, 0]}
    - expect: {east.has(Lit): false, giant.has(Lit): true}

  one that grows comes into an aura:
    - apply: {effect: Glow, target: a}
    - expect: {east.has(Lit): false}
    - activate: {entity: east, ability: Grow}
    - expect: {east.has(Lit): true, east.shape: circle(45)}

  a search for overlaps counts shapes, and the others count centres:
    - expect:
        overlapping(a, circle(95)): list(east, north, giant)
        within(a, 95): list(east, north)
        overlapping(a, line(200, 10)): list(east)
        overlapping(a, line(200, 10), point(0, 1, 0)): list(north)
        overlapping(point(0, 0, 60), circle(95, 100)): list(giant)
        overlaps(giant, point(-90, 0, 0)): true
        overlaps(giant, a): false

  a shape goes along to another world:
    - transfer: {entity: giant}
    - expect: {giant.shape: sphere(40)}
