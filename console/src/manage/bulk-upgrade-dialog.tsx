import { useEffect, useRef, useState } from "preact/hooks";
import { useGateway } from "../gateway.ts";
import type { Entries } from "../model/entries.ts";
import { counted, formatCount, shortId } from "../model/format.ts";
import { planUpgrades, upgradeAll, type Job, type Plan, type Report } from "../model/upgrades.ts";
import { Differences } from "../packs/differences.tsx";
import { namesOf, usePublications } from "../packs/publications.ts";
import { Dialog } from "../parts/dialog.tsx";
import { Field, Form } from "../parts/form.tsx";
import { hrefOf } from "../route.ts";

const NAMED_WORLDS = 10;

interface Progress {
  doing: string;
  done: number;
  total: number;
}

/** Finds the worlds that follow a name, shows what would change, and upgrades them in turn. */
export function BulkUpgradeDialog({ prefix, onClose }: { prefix: string; onClose: () => void }) {
  const { client } = useGateway();
  const names = namesOf(usePublications().value);
  const [plan, setPlan] = useState<Plan>();
  const [report, setReport] = useState<Report>();
  const { progress, run, stop } = useJob();

  const review = async (entries: Entries) => {
    const [prefix, pack] = [entries.id("prefix"), entries.id("pack")];
    const selection = { prefix, pack, withOthers: entries.has("others") };
    setPlan(undefined);
    setReport(undefined);
    setPlan(await run("Reading", (job) => planUpgrades(client, selection, job)));
  };
  const confirm = async (reviewed: Plan) => {
    setPlan(undefined);
    setReport(await run("Upgrading", (job) => upgradeAll(client, reviewed, job)));
  };

  return (
    <Dialog title="Upgrade many worlds" onClose={onClose}>
      <Form onSubmit={review}>
        <Field name="pack" label="To the pack" required suggestions={names} />
        <Field name="prefix" label="IDs that start with" placeholder="Any" defaultValue={prefix} />
        <button disabled={progress?.doing === "Upgrading"}>Review</button>
        <label class="switch wide">
          <input type="checkbox" name="others" /> Also worlds that follow another name, or none
        </label>
      </Form>
      {progress && (
        <div class="line">
          <span>
            {progress.doing}: {formatCount(progress.done)} of {formatCount(progress.total)}
          </span>
          <progress
            class="grow"
            aria-label={progress.doing}
            value={progress.done}
            max={progress.total}
          />
          <button onClick={stop}>Stop</button>
        </div>
      )}
      {plan && <PlanView plan={plan} onConfirm={() => confirm(plan)} />}
      {report && <ReportView report={report} />}
    </Dialog>
  );
}

// Closing the dialog stops its job, so that nothing goes on unseen.
function useJob() {
  const [progress, setProgress] = useState<Progress>();
  const controller = useRef<AbortController>(null);
  const stop = () => controller.current?.abort(new Error("Stopped."));
  useEffect(() => stop, []);
  const run = async <T,>(doing: string, work: (job: Job) => Promise<T>): Promise<T> => {
    const { signal } = (controller.current = new AbortController());
    const onProgress = (done: number, total: number) => setProgress({ doing, done, total });
    return work({ signal, onProgress }).finally(() => setProgress(undefined));
  };
  return { progress, run, stop };
}

function PlanView({ plan, onConfirm }: { plan: Plan; onConfirm: () => Promise<void> }) {
  const { target, worlds, current, others } = plan;
  const byVersion = [...Map.groupBy(worlds, ({ packId }) => packId)];
  return (
    <>
      <p>
        {counted(worlds.length, "world")} to upgrade.
        {current > 0 && ` With this version already: ${formatCount(current)}.`}
        {others > 0 && ` Left out, as not following “${target.pack}”: ${formatCount(others)}.`}
      </p>
      {byVersion.map(([packId, group]) => (
        <details key={packId} open={byVersion.length === 1}>
          <summary>
            From <code>{shortId(packId)}</code>:{" "}
            {group
              .slice(0, NAMED_WORLDS)
              .map(({ id }) => id)
              .join(", ")}
            {group.length > NAMED_WORLDS && ` and ${formatCount(group.length - NAMED_WORLDS)} more`}
          </summary>
          <Differences before={packId} after={target.packId} />
        </details>
      ))}
      {worlds.length > 0 && (
        <Form class="actions" onSubmit={onConfirm}>
          <button class="primary">
            Upgrade {counted(worlds.length, "world")} to {shortId(target.packId)}
          </button>
        </Form>
      )}
    </>
  );
}

function ReportView({ report: { upgraded, failures, untried } }: { report: Report }) {
  return (
    <section aria-label="Report" aria-live="polite">
      <p>
        <strong>Upgraded {counted(upgraded, "world")}.</strong>
        {failures.length > 0 && ` Failed: ${formatCount(failures.length)}.`}
        {untried > 0 && ` Stopped with ${formatCount(untried)} to go. Review again to go on.`}
      </p>
      <ul>
        {failures.map(({ world, why }) => (
          <li key={world}>
            <a href={hrefOf({ world })}>{world}</a> <span class="bad">{why}</span>
          </li>
        ))}
      </ul>
    </section>
  );
}
