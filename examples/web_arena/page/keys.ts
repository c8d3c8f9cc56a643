import { STEP_MS } from "../motion.ts";
import { ACTIONS, type Player } from "./player.ts";

/** By place on the keyboard: up, left, down and right, and one for each action. */
export const KEYS = {
  red: {
    hint: "W A S D",
    walk: ["KeyW", "KeyA", "KeyS", "KeyD"],
    act: ["Digit1", "Digit2", "Digit3", "Digit4"],
  },
  blue: {
    hint: "arrow keys",
    walk: ["ArrowUp", "ArrowLeft", "ArrowDown", "ArrowRight"],
    act: ["Digit7", "Digit8", "Digit9", "Digit0"],
  },
};

export function bindKeys(player: Player): void {
  const { walk, act } = KEYS[player.side];
  const held = new Set<string>();
  addEventListener("keydown", (event) => {
    if (event.ctrlKey || event.metaKey || event.altKey) return;
    const action = ACTIONS[act.indexOf(event.code)];
    if (action && !event.repeat) void player.act(action);
    if (!walk.includes(event.code)) return;
    event.preventDefault();
    held.add(event.code);
  });
  addEventListener("keyup", ({ code }) => held.delete(code));
  addEventListener("blur", () => held.clear());
  setInterval(() => {
    const [up = 0, left = 0, down = 0, right = 0] = walk.map((code) => Number(held.has(code)));
    if (held.size > 0) player.walk({ x: right - left, y: down - up });
  }, STEP_MS);
}
