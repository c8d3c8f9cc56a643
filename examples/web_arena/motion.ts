// Movement, which Arbiter leaves to the game. The game server decides it, and the page predicts it.

export interface Point {
  x: number;
  y: number;
}

/** From a page: one step in a direction, of any length. */
export interface Step extends Point {
  serial: number;
}

/** From the game server: where a fighter stands after the step with this serial. */
export type Standing = Step;

export const FIELD = { width: 800, height: 460 };
export const RADIUS = 20;
export const STEP_MS = 25;

export const STARTS = { red: { x: 130, y: 300 }, blue: { x: 670, y: 300 } };
export type Side = keyof typeof STARTS;
export const SIDES = Object.keys(STARTS) as Side[];

export function afterStep(from: Point, direction: Point, speed: number): Point {
  const length = Math.hypot(direction.x, direction.y) || 1;
  const distance = (speed * STEP_MS) / 1000;
  const along = (axis: "x" | "y", size: number) =>
    Math.min(Math.max(from[axis] + (direction[axis] / length) * distance, RADIUS), size - RADIUS);
  return { x: along("x", FIELD.width), y: along("y", FIELD.height) };
}
