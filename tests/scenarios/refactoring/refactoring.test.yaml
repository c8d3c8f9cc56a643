pack: before.yaml

entities:
  ann: {archetype: Hero}

cases:
  what only changes givers keeps its state:
    - set: {entity: ann, attribute: Skill, base: 300}
    - set: {entity: ann, attribute: Ammo, base: 3}
    - set_level: {entity: ann, ability: Cast, level: 7}
    - upgrade: after.yaml
    - activate: {entity: ann, ability: Cast}
    - expect: {ann.Skill: 307, ann.Ammo: 3, ann.granted(Aim): true}
    - remove_items: {entity: ann, item: Rifle, container: Hand}
    - expect: {ann.granted(Aim): false}

  a rollback leaves a grant that was earned:
    - grant: {entity: ann, ability: Bolt, level: 9}
    - upgrade: after.yaml
    - upgrade: before.yaml
    - activate: {entity: ann, ability: Bolt}
    - expect: {ann.Skill: 9}

  a cast does not go with its grant in silence:
    - activate: {entity: ann, ability: Cast}
    - {upgrade: after.yaml, error: 'a run of "Cast" cannot go on, since its grant is taken back'}

  nor does an attribute with a set:
    - set: {entity: ann, attribute: Charge, base: 1}
    - {upgrade: after.yaml, error: 'attribute "Charge" goes with an ability set'}

  nor does a base when it becomes derived:
    - set: {entity: ann, attribute: Strength, base: 77}
    - {upgrade: after.yaml, error: 'attribute "Strength" is derived'}

  turns do not become seconds:
    - apply: {effect: Poison, target: ann}
    - {upgrade: after.yaml, error: 'effect "Poison" counts turns in one pack'}

  the new rules do not kill:
    - set: {entity: ann, attribute: Health, base: 30}
    - {upgrade: after.yaml, error: '"ann": archetype "Hero" is despawned'}
