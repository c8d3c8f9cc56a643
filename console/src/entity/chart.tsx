import type { Entity } from "@arbiter/client";
import { useEffect, useRef, useState } from "preact/hooks";
import Plot from "uplot";
import "uplot/dist/uPlot.min.css";
import { formatNumber, formatTime, US_PER_SECOND } from "../model/format.ts";
import type { Reading } from "../model/history.ts";
import type { Observation } from "../model/observation.ts";
import { Panel } from "../parts/panel.tsx";
import { useSize } from "../parts/size.ts";
import { useScene } from "../world/scene.ts";

const SPANS = { "10 s": 10, "1 min": 60, "10 min": 600, "1 h": 3600 };
const LEAST_LABEL_PX = 24;
const LABEL_MARGIN_PX = 18;

/** An attribute's current value over the world's time. */
export function Chart({ entity, attribute }: { entity: Entity; attribute: string }) {
  const { observation } = useScene();
  const holder = useRef<HTMLDivElement>(null);
  const plot = useRef<Plot>(null);
  const { width, height } = useSize(holder);
  const [spanSeconds, setSpan] = useState(SPANS["1 min"]);
  const [pointedAt, setPointedAt] = useState<number>();
  const [seconds, values] = pointsOf(observation, entity, attribute, spanSeconds);

  useEffect(() => {
    if (!holder.current) return undefined;
    const made = new Plot(optionsFor(width, height, setPointedAt), [[], []], holder.current);
    plot.current = made;
    return () => made.destroy();
  }, [width, height]);
  useEffect(() => plot.current?.setData([seconds, values]));

  const pointed = values[seconds.findLastIndex((each) => each <= (pointedAt ?? -Infinity))];
  const known = values.filter((value) => value !== null);
  const range = [Math.min(...known), Math.max(...known)].map(formatNumber);
  const tools = (
    <>
      <strong>{attribute}</strong>
      <span class="dim grow">
        {pointedAt === undefined || pointed === undefined
          ? `least ${range.join(", most ")}`
          : `${pointed === null ? "no value" : formatNumber(pointed)} at ${formatTime(pointedAt * US_PER_SECOND)}`}
      </span>
      <select
        aria-label="Span of the chart"
        value={spanSeconds}
        onChange={({ currentTarget }) => setSpan(Number(currentTarget.value))}
      >
        {Object.entries(SPANS).map(([label, span]) => (
          <option key={span} value={span}>
            {label}
          </option>
        ))}
      </select>
    </>
  );
  return (
    <Panel title="Chart" class="chart" tools={tools}>
      <div ref={holder} class="plot" />
    </Panel>
  );
}

/** The corners of the line, with two at each change. It has a gap wherever a value is null. */
function pointsOf(observation: Observation, entity: Entity, attribute: string, span: number) {
  const now = observation.timeUs / US_PER_SECOND;
  const current = entity.attributes[attribute]?.current ?? 0;
  const series = observation.history.seriesOf(entity.id, attribute, current);
  const start = Math.max(now - span, series.since, observation.sinceUs / US_PER_SECOND);
  let value = series.initial;
  const seconds: number[] = [];
  const values: Reading[] = [];
  for (const change of series.changes) {
    if (change.seconds >= start) {
      seconds.push(change.seconds, change.seconds);
      values.push(value, change.current);
    }
    value = change.current;
  }
  const first = values.length > 0 ? (values[0] ?? null) : value;
  const end = Math.max(now, seconds.at(-1) ?? start);
  return [
    [start, ...seconds, end],
    [first, ...values, value],
  ] satisfies [number[], Reading[]];
}

function spanOf(seconds: ArrayLike<number>): [number, number] {
  const [start = 0, end = 0] = [seconds[0], seconds[seconds.length - 1]];
  // Of several points on its very edge, the plot would take only the first into its range.
  return [start, start + Math.max(end - start, 1) * 1.01];
}

function widthOfLabels({ ctx }: Plot, labels: string[] | null, font: string): number {
  ctx.save();
  ctx.font = font;
  const widths = (labels ?? []).map((label) => ctx.measureText(label).width);
  ctx.restore();
  return Math.ceil(Math.max(LEAST_LABEL_PX, ...widths)) + LABEL_MARGIN_PX;
}

function optionsFor(
  width: number,
  height: number,
  onPoint: (seconds: number | undefined) => void,
): Plot.Options {
  const line = { stroke: "#ffffff0f", width: 1 };
  const font = `11px ${getComputedStyle(document.body).fontFamily}`;
  const axis = { stroke: "#8e99ad", font, grid: line, ticks: { show: false } };
  const clockLabel = (seconds: number) => formatTime(seconds * US_PER_SECOND).replace(/\.?0*$/, "");
  // The dot shows the value even while no time has passed.
  const lastOnly = ({ data }: Plot) => [data[0].length - 1];
  return {
    width,
    height,
    legend: { show: false },
    cursor: { y: false, points: { show: false }, drag: { x: false } },
    scales: { x: { time: false, range: ({ data: [seconds] }) => spanOf(seconds) } },
    axes: [
      { ...axis, size: 24, space: 70, values: (_, splits) => splits.map(clockLabel) },
      { ...axis, space: 24, size: (plot, labels) => widthOfLabels(plot, labels, font) },
    ],
    series: [
      {},
      {
        stroke: "#7c9bff",
        fill: "#7c9bff1f",
        width: 2,
        points: { show: true, size: 5, fill: "#7c9bff", filter: lastOnly },
      },
    ],
    hooks: {
      setCursor: [
        (plot) => {
          const { left = -1 } = plot.cursor;
          onPoint(left < 0 ? undefined : plot.posToVal(left, "x"));
        },
      ],
    },
  };
}
