pack: v1.yaml

entities:
  ann: {archetype: Mage}
  bob: {archetype: Mage}

cases:
  a burn keeps its timing, and ticks for the new amount:
    - apply: {effect: Burn, target: bob}
    - advance: 1500ms
    - upgrade: v2.yaml
    - expect: {bob.Health: 90, bob.remaining(Burn): 2.5}
    - advance: 3s
    - expect: {bob.Health: 75, bob.has(Debuff.Burning): false}

  a cast goes on under its new name, and so does its cooldown:
    - activate: {entity: ann, ability: Fireball, targets: [bob]}
    - advance: 500ms
    - upgrade: v2.yaml
    - advance: 500ms
    - expect: {bob.Health: 80, ann.cooldown(Firebolt): 4}

  the patch says what else happens, and a rollback undoes what it can:
    - apply: {effect: Curse, target: bob}
    - upgrade: v2.yaml
    - expect: {bob.MaxHealth: 120, bob.Health: 80, ann.granted(Ward): true, ann.items(HealingPotion): 1}
    - upgrade: v1.yaml
    - expect: {bob.MaxHealth: 100, bob.stacks(Curse): 0, ann.granted(Fireball): true, ann.items(Potion): 1}

  a rollback that would lose something is refused:
    - upgrade: v2.yaml
    - activate: {entity: ann, ability: Ward}
    - {upgrade: v1.yaml, error: '"ann": effect "Warded" is not in the other pack'}
    - advance: 10s
    - upgrade: v1.yaml

  one who comes from an unpatched zone is patched on the way:
    - apply: {effect: Burn, target: ann}
    - transfer: {entity: ann, pack: v2.yaml}
    - advance: 1s
    - expect: {ann.Health: 95, ann.MaxHealth: 120, ann.granted(Ward): true}
