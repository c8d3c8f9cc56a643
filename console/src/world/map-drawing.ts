import type { Entity } from "@arbiter/client";

/** The point of the world at the middle of the map, and pixels for each of its units. */
export interface Camera {
  x: number;
  y: number;
  scale: number;
}

interface Size {
  width: number;
  height: number;
}

/** An entity, at its place on the map in pixels. */
export interface Mark {
  entity: Entity;
  x: number;
  y: number;
}

const TEAM_COLORS = ["#f0616d", "#5aa2ff", "#3ecf8e", "#f2b84b", "#b58cff", "#3cc9d6"];
const NO_TEAM_COLOR = "#8792a6";
const MARGIN_PX = 36;
const MAX_LABELS = 30;
const MAX_ROUND_MARKS = 1000;

export function colorOfTeam(team = 0): string {
  return TEAM_COLORS[(team - 1) % TEAM_COLORS.length] ?? NO_TEAM_COLOR;
}

/** A camera that shows every entity that has a position. */
export function fit(entities: Iterable<Entity>, { width, height }: Size): Camera | undefined {
  let [left, right, top, bottom] = [Infinity, -Infinity, Infinity, -Infinity];
  for (const { position } of entities) {
    if (!position) continue;
    [left, right] = [Math.min(left, position.x), Math.max(right, position.x)];
    [top, bottom] = [Math.min(top, position.y), Math.max(bottom, position.y)];
  }
  if (left > right) return undefined;
  const scaleFor = (pixels: number, units: number) => Math.max(pixels - 2 * MARGIN_PX, 1) / units;
  const scale = Math.min(scaleFor(width, right - left), scaleFor(height, bottom - top));
  return { x: (left + right) / 2, y: (top + bottom) / 2, scale: scale === Infinity ? 1 : scale };
}

/** Those in view. As in Unreal's top view, x runs right and y runs down. */
export function project(entities: Iterable<Entity>, camera: Camera, size: Size): Mark[] {
  const marks: Mark[] = [];
  for (const entity of entities) {
    if (!entity.position) continue;
    const x = (entity.position.x - camera.x) * camera.scale + size.width / 2;
    const y = (entity.position.y - camera.y) * camera.scale + size.height / 2;
    if (x >= 0 && x <= size.width && y >= 0 && y <= size.height) marks.push({ entity, x, y });
  }
  return marks;
}

/** The units between lines of the grid: a power of ten that is 16 to 160 pixels. */
export function gridStep({ scale }: Camera): number {
  return 10 ** Math.ceil(Math.log10(16 / scale));
}

export function drawGrid(pen: CanvasRenderingContext2D, camera: Camera, size: Size): void {
  const stepPx = gridStep(camera) * camera.scale;
  const first = (pixels: number, middle: number) => (pixels / 2 - middle * camera.scale) % stepPx;
  pen.fillStyle = "#ffffff0d";
  for (let x = first(size.width, camera.x); x < size.width; x += stepPx) {
    pen.fillRect(Math.round(x), 0, 1, size.height);
  }
  for (let y = first(size.height, camera.y); y < size.height; y += stepPx) {
    pen.fillRect(0, Math.round(y), size.width, 1);
  }
}

export function drawMarks(pen: CanvasRenderingContext2D, marks: Mark[], selected?: string): void {
  pen.font = `11px ${getComputedStyle(pen.canvas).fontFamily}`;
  pen.textAlign = "center";
  pen.lineWidth = 1.5;
  for (const { entity, x, y } of marks) {
    pen.fillStyle = pen.strokeStyle = colorOfTeam(entity.ties?.team);
    if (marks.length > MAX_ROUND_MARKS) {
      pen.fillRect(x - 0.5, y - 0.5, 1.5, 1.5);
      continue;
    }
    pen.beginPath();
    pen.arc(x, y, 4, 0, 2 * Math.PI);
    pen.fill();
    if (entity.facing) {
      pen.beginPath();
      pen.moveTo(x, y);
      pen.lineTo(x + 11 * entity.facing.x, y + 11 * entity.facing.y);
      pen.stroke();
    }
    if (marks.length <= MAX_LABELS && entity.id !== selected) pen.fillText(entity.id, x, y + 20);
  }
  const chosen = marks.find(({ entity }) => entity.id === selected);
  if (!chosen) return;
  pen.fillStyle = pen.strokeStyle = "#fff";
  pen.beginPath();
  pen.arc(chosen.x, chosen.y, 8, 0, 2 * Math.PI);
  pen.stroke();
  pen.fillText(chosen.entity.id, chosen.x, chosen.y + 22);
}
