import { Clock, type Client } from "@arbiter/client";
import { useCallback, useEffect, useState } from "preact/hooks";
import { EntityView } from "../entity/entity-view.tsx";
import { useAnswer, useGateway, type Answer } from "../gateway.ts";
import { Catalog } from "../model/catalog.ts";
import { messageOf } from "../model/format.ts";
import { Observation } from "../model/observation.ts";
import { PackBrowser } from "../packs/pack-browser.tsx";
import { Problem } from "../parts/form.tsx";
import { Empty } from "../parts/panel.tsx";
import type { Route } from "../route.ts";
import { EntityList } from "./entity-list.tsx";
import { ExplainPanel } from "./explain-panel.tsx";
import { MapPanel } from "./map-panel.tsx";
import { SceneContext, type Subject } from "./scene.ts";
import { TimelinePanel } from "./timeline-panel.tsx";
import { Toolbar } from "./toolbar.tsx";

const FRAME_MS = 100;
const IS_LOOPBACK = /^(localhost|127(\.\d+){3}|\[::1\])$/.test(location.hostname);

export function WorldPage({ id, route }: { id: string; route: Route }) {
  const { client } = useGateway();
  const [opened, setOpened] = useState<Answer<Observation>>({});
  useEffect(() => {
    // Tracing costs a live world time and journal space, so elsewhere it waits to be asked for.
    const opening = Observation.open(client, id, IS_LOOPBACK).then(
      (value): Answer<Observation> => ({ value }),
      (thrown: unknown): Answer<Observation> => ({ error: messageOf(thrown) }),
    );
    void opening.then(setOpened);
    return () => void opening.then(({ value }) => value?.world.leave());
  }, [client, id]);

  if (opened.value) return <WorldView observation={opened.value} route={route} />;
  return (
    <main class="sign-in">
      {opened.error ? <Problem text={opened.error} /> : <Empty>Loading the world…</Empty>}
    </main>
  );
}

function WorldView({ observation, route }: { observation: Observation; route: Route }) {
  useFrames(observation);
  const [subject, explain] = useState<Subject>();
  const { packId } = observation.header;
  const { value: catalog } = useAnswer(
    useCallback((client: Client) => Catalog.load(client, packId), [packId]),
  );
  const { closedBy } = observation.world;
  return (
    <SceneContext.Provider value={{ observation, catalog, route, subject, explain }}>
      <Toolbar />
      <Problem text={closedBy && `This is no longer live: ${closedBy.message}`} />
      <main class="world">
        <div class="column left" inert={Boolean(route.pack)}>
          <EntityList />
          <MapPanel />
        </div>
        <div class="column middle" inert={Boolean(route.pack)}>
          <EntityView />
        </div>
        <div class="column right">
          <TimelinePanel />
          <ExplainPanel />
        </div>
        {route.pack && <PackBrowser pack={route.pack} route={route} />}
      </main>
    </SceneContext.Provider>
  );
}

// Drawing goes by the clock, so its cost does not grow with the rate of events.
function useFrames(observation: Observation): void {
  const [, setFrame] = useState("");
  useEffect(() => {
    const timer = setInterval(() => {
      const { header, revision, world } = observation;
      const isRunning = header.clock !== Clock.MANUAL && !world.closedBy;
      if (!document.hidden) setFrame(`${revision} ${isRunning ? world.timeUs : 0}`);
    }, FRAME_MS);
    return () => clearInterval(timer);
  }, [observation]);
}
