import { useEffect, useMemo, useRef, useState } from "preact/hooks";
import { formatNumber } from "../model/format.ts";
import { Empty, Panel } from "../parts/panel.tsx";
import { useSize } from "../parts/size.ts";
import { go } from "../route.ts";
import { drawGrid, drawMarks, fit, gridStep, project, type Camera } from "./map-drawing.ts";
import { useScene } from "./scene.ts";

const REACH_PX = 14;
// A hand that clicks moves a little.
const LEAST_DRAG_PX = 4;
const [LEAST_SCALE, MOST_SCALE] = [1e-14, 1e6];
/** The pixels that a key pans right and down, and what it multiplies the scale by. */
const KEYS: Record<string, [number, number, number]> = {
  ArrowLeft: [-40, 0, 1],
  ArrowRight: [40, 0, 1],
  ArrowUp: [0, -40, 1],
  ArrowDown: [0, 40, 1],
  "+": [0, 0, 2],
  "-": [0, 0, 0.5],
};

function bounded(scale: number): number {
  return Math.min(Math.max(scale, LEAST_SCALE), MOST_SCALE);
}

export function MapPanel() {
  const { observation, route } = useScene();
  const { world, revision } = observation;
  const canvas = useRef<HTMLCanvasElement>(null);
  const size = useSize(canvas);
  const [chosen, setCamera] = useState<Camera>();
  const draggedPx = useRef(0);

  const view = useMemo(() => {
    const camera = chosen ?? fit(world.entities.values(), size);
    return camera && { camera, marks: project(world.entities.values(), camera, size), revision };
  }, [chosen, revision, size, world]);

  useEffect(() => {
    const pen = canvas.current?.getContext("2d");
    if (!pen) return;
    pen.canvas.width = size.width * devicePixelRatio;
    pen.canvas.height = size.height * devicePixelRatio;
    pen.scale(devicePixelRatio, devicePixelRatio);
    if (!view) return;
    drawGrid(pen, view.camera, size);
    drawMarks(pen, view.marks, route.entity);
  }, [route.entity, size, view]);

  const select = ({ offsetX, offsetY }: MouseEvent) => {
    if (!view || draggedPx.current >= LEAST_DRAG_PX) return;
    let nearest = { entity: "", distance: REACH_PX };
    for (const { entity, x, y } of view.marks) {
      const distance = Math.hypot(x - offsetX, y - offsetY);
      if (distance < nearest.distance) nearest = { entity: entity.id, distance };
    }
    if (nearest.entity) go({ world: world.id, entity: nearest.entity });
  };

  const pan = ({ buttons, movementX, movementY }: PointerEvent) => {
    if (!view || buttons !== 1) return;
    draggedPx.current += Math.hypot(movementX, movementY);
    if (draggedPx.current < LEAST_DRAG_PX) return;
    const { x, y, scale } = view.camera;
    setCamera({ x: x - movementX / scale, y: y - movementY / scale, scale });
  };

  // The point under the pointer stays there.
  const zoom = (event: WheelEvent) => {
    if (!view) return;
    event.preventDefault();
    const { x, y, scale: before } = view.camera;
    const scale = bounded(before * 2 ** (-event.deltaY / 300));
    const shift = 1 / before - 1 / scale;
    const [right, down] = [event.offsetX - size.width / 2, event.offsetY - size.height / 2];
    setCamera({ x: x + right * shift, y: y + down * shift, scale });
  };

  const steer = (event: KeyboardEvent) => {
    const [right, down, factor] = KEYS[event.key] ?? [];
    if (!view || right === undefined || down === undefined || !factor) return;
    event.preventDefault();
    const { x, y, scale } = view.camera;
    setCamera({ x: x + right / scale, y: y + down / scale, scale: bounded(scale * factor) });
  };

  const tools = (
    <>
      <span class="dim grow">{view && `grid ${formatNumber(gridStep(view.camera))}`}</span>
      <button disabled={!chosen} onClick={() => setCamera(undefined)}>
        Fit
      </button>
    </>
  );
  return (
    <Panel title="Map" class="map" tools={tools}>
      {!view && <Empty>No entity has a position.</Empty>}
      <canvas
        ref={canvas}
        role="img"
        aria-label={`${view?.marks.length ?? 0} entities in view`}
        onPointerDown={() => (draggedPx.current = 0)}
        onPointerMove={pan}
        onClick={select}
        onWheel={zoom}
        tabIndex={0}
        onKeyDown={steer}
      />
    </Panel>
  );
}
