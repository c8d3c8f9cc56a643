import assert from "node:assert/strict";
import { test } from "node:test";
import { EventSchema, type Event } from "@arbiter/client/api";
import { fromJson, type JsonObject } from "@bufbuild/protobuf";
import { History, KEPT_CHANGES } from "../src/model/history.ts";
import { MAX_ENTRIES, MAX_ENTRY_SIZE, MAX_SIZE, Timeline } from "../src/model/timeline.ts";

function change(entity: string, current: number, rest: JsonObject): Event {
  const attributeChanged = { attribute: "Health", current };
  return fromJson(EventSchema, { entity, attributeChanged, ...rest });
}

test("the timeline forgets its oldest requests", () => {
  const timeline = new Timeline("pack");
  for (let id = 1; id <= MAX_ENTRIES + 5; id++)
    timeline.add(change("a", 0, { requestId: `${id}` }));
  assert.equal(timeline.entries.length, MAX_ENTRIES);
  assert.equal(timeline.find("5"), undefined);
  assert.equal(timeline.find("6"), timeline.entries[0]);
});

test("large requests are cut, and fewer of them are kept", () => {
  const timeline = new Timeline("pack");
  for (let id = 1; id <= 30; id++) {
    const event = change("a", 0, { requestId: `${id}` });
    for (let count = 0; count <= MAX_ENTRY_SIZE; count++) timeline.add(event);
  }
  assert.equal(timeline.entries.length, MAX_SIZE / MAX_ENTRY_SIZE);
  assert.ok(
    timeline.entries.every(({ isCut, events }) => isCut && events.length === MAX_ENTRY_SIZE),
  );
});

test("a busy world does not push out the charted attribute, and the rest is bounded", () => {
  const history = new History();
  history.add(change("hero", 7, { timeUs: 0 }));
  history.seriesOf("hero", "Health", 7);
  for (let second = 1; second <= 5 * KEPT_CHANGES; second++) {
    history.add(change("orc", second, { timeUs: second * 1e6 }));
  }
  assert.equal(history.seriesOf("hero", "Health", 7).changes[0]?.current, 7);
  const { changes, since } = history.seriesOf("orc", "Health", 5 * KEPT_CHANGES);
  assert.ok(changes.length >= KEPT_CHANGES && changes.length < 2 * KEPT_CHANGES);
  assert.equal(changes[0]?.seconds, since + 1);
});
