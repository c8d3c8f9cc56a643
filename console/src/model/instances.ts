import type { Entity, ItemStack } from "@arbiter/client";

/** Each stack of an entity, with those inside others. */
export function stacksOf(entity: Entity): ItemStack[] {
  const withContents = (stack: ItemStack): ItemStack[] => [
    stack,
    ...Object.values(stack.contents).flatMap(withContents),
  ];
  return Object.values(entity.containers).flatMap(({ stacks }) =>
    Object.values(stacks).flatMap(withContents),
  );
}

export function findInstance(entities: Iterable<Entity>, id: string) {
  for (const holder of entities) {
    const stack = stacksOf(holder).find((each) => each.id === id);
    if (stack) return { holder: holder.id, stack };
  }
  return undefined;
}
