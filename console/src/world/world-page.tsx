import { useEffect, useLayoutEffect, useState } from "preact/hooks";
import { EntityView } from "../entity/entity-view.tsx";
import { useGateway, usePermissions, type Answer } from "../gateway.ts";
import { messageOf } from "../model/format.ts";
import { Observation } from "../model/observation.ts";
import { isOutage } from "../model/probe.ts";
import { useCatalog } from "../packs/catalogs.ts";
import { PackBrowser } from "../packs/pack-browser.tsx";
import { Problem } from "../parts/form.tsx";
import { Empty } from "../parts/panel.tsx";
import type { Route } from "../route.ts";
import type { Watch } from "../status.tsx";
import { EntityList } from "./entity-list.tsx";
import { ExplainPanel } from "./explain-panel.tsx";
import { MapPanel } from "./map-panel.tsx";
import { SceneContext, type Subject } from "./scene.ts";
import { TimelinePanel } from "./timeline-panel.tsx";
import { Toolbar } from "./toolbar.tsx";

const RETRY_MS = 1000;
const FRAME_MS = 100;
const IS_LOOPBACK = /^(localhost|127(\.\d+){3}|\[::1\])$/.test(location.hostname);

interface WorldPageProps {
  id: string;
  route: Route;
  /** Is told whether the world is live, for as long as it is open. */
  onWatch: (watch?: Watch) => void;
}

export function WorldPage({ id, ...rest }: WorldPageProps) {
  const [attempt, setAttempt] = useState(0);
  const { value: observation, error } = useObservation(id, attempt);
  const reopen = () => setAttempt(attempt + 1);
  if (observation) return <WorldView {...rest} observation={observation} onReopen={reopen} />;
  return (
    <main class="sign-in">
      {error ? <Problem text={error} /> : <Empty>Loading the world…</Empty>}
    </main>
  );
}

// Through an outage, it goes on trying.
function useObservation(id: string, attempt: number): Answer<Observation> {
  const { client } = useGateway();
  const { command: mayTrace } = usePermissions();
  const [opened, setOpened] = useState<Answer<Observation>>({});
  // A layout effect ends at once, while the client can still pause a world that is being stepped.
  useLayoutEffect(() => {
    let observation: Observation | undefined;
    let isWanted = true;
    const open = async () => {
      try {
        observation = await Observation.open(client, id);
        // Tracing costs a live world time and journal space, so elsewhere it waits to be asked for.
        if (isWanted && mayTrace && IS_LOOPBACK) await observation.tracer.switchTo(true);
        if (isWanted) setOpened({ value: observation });
        else observation.close();
      } catch (thrown) {
        if (!isWanted) return;
        const advice = isOutage(thrown) ? "The world will load once the backend is back: " : "";
        setOpened({ error: advice + messageOf(thrown) });
        if (advice) setTimeout(() => isWanted && void open(), RETRY_MS);
      }
    };
    setOpened({});
    void open();
    return () => {
      isWanted = false;
      observation?.close();
    };
  }, [attempt, client, id, mayTrace]);
  return opened;
}

interface WorldViewProps extends Omit<WorldPageProps, "id"> {
  observation: Observation;
  onReopen: () => void;
}

function WorldView({ observation, route, onWatch, onReopen }: WorldViewProps) {
  useFrames(observation);
  const [subject, explain] = useState<Subject>();
  const { value: catalog } = useCatalog(observation.header.packId);
  const { problem, world } = observation;
  useLayoutEffect(() => {
    onWatch({ problem });
    return () => onWatch(undefined);
  }, [onWatch, problem]);

  const reopening = world.closedBy && (
    <p class="toolbar">
      <button onClick={onReopen}>Open “{world.id}” again</button>
    </p>
  );
  if (observation.isReplaced) return reopening;
  return (
    <SceneContext.Provider value={{ observation, catalog, route, subject, explain }}>
      {reopening ?? <Toolbar />}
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
      const { revision, timeUs, problem, stepper } = observation;
      if (!document.hidden) setFrame([revision, timeUs, problem, stepper.isStepping].join());
    }, FRAME_MS);
    return () => clearInterval(timer);
  }, [observation]);
}
