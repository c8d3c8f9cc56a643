import type { Entity } from "@arbiter/client";
import { useEffect, useRef, useState } from "preact/hooks";
import Plot from "uplot";
import "uplot/dist/uPlot.min.css";
import { formatNumber, formatTime, US_PER_SECOND } from "../model/format.ts";
import type { Observation } from "../model/observation.ts";
import { Panel } from "../parts/panel.tsx";
import { useSize } from "../parts/size.ts";
import { useScene } from "../world/scene.ts";

const SPANS = { "10 s": 10, "1 min": 60, "10 min": 600, "1 h": 3600 };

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
  const range = [Math.min(...values), Math.max(...values)].map(formatNumber);
  const tools = (
    <>
      <strong>{attribute}</strong>
      <span class="dim grow">
        {pointedAt === undefined || pointed === undefined
          ? `least ${range.join(", most ")}`
          : `${formatNumber(pointed)} at ${formatTime(pointedAt * US_PER_SECOND)}`}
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

function pointsOf(observation: Observation, entity: Entity, attribute: string, span: number) {
  const now = observation.world.timeUs / US_PER_SECOND;
  const series = observation.history.seriesOf(entity.id, attribute);
  const start = Math.max(now - span, series.since, observation.sinceUs / US_PER_SECOND);
  const changes = series.changes.filter(({ seconds }) => seconds >= start);
  const current = entity.attributes[attribute]?.current ?? 0;
  // A line needs some length, even while no time has passed.
  const seconds = [start, ...changes.map((change) => change.seconds), Math.max(now, start + 1)];
  const values = [changes[0]?.previous ?? current, ...changes.map((each) => each.current), current];
  return [seconds, values] as const;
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
  const paths = Plot.paths.stepped?.({ align: 1 });
  return {
    width,
    height,
    legend: { show: false },
    cursor: { y: false, points: { show: false }, drag: { x: false } },
    scales: { x: { time: false } },
    axes: [
      { ...axis, size: 24, space: 70, values: (_, splits) => splits.map(clockLabel) },
      { ...axis, space: 24 },
    ],
    series: [
      {},
      { stroke: "#7c9bff", fill: "#7c9bff1f", width: 2, points: { show: false }, paths },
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
