import { create, fromBinary, fromJsonString, toBinary, toJsonString } from "@bufbuild/protobuf";
import { Audience, PositionSchema, SessionRequestSchema, SessionResponseSchema } from "./api.js";
import type { Event, SessionRequest, SessionResponse } from "./api.js";

/** How a session's messages are written. */
export type Encoding = "binary" | "json";

/** Throws if the message has more than `limit` bytes. */
export function encode(
  request: SessionRequest,
  encoding: Encoding,
  limit: number,
): string | Uint8Array<ArrayBuffer> {
  const data =
    encoding === "binary"
      ? toBinary(SessionRequestSchema, request)
      : toJsonString(SessionRequestSchema, request);
  const mayGrowPastLimit = typeof data === "string" && data.length * 3 > limit;
  if ((mayGrowPastLimit ? new TextEncoder().encode(data) : data).length > limit) {
    throw new RangeError(`the message is past the limit of ${limit} bytes`);
  }
  return data;
}

export function decode(data: unknown, encoding: Encoding): SessionResponse {
  return encoding === "binary"
    ? fromBinary(SessionResponseSchema, new Uint8Array(data as ArrayBuffer))
    : fromJsonString(SessionResponseSchema, String(data), { ignoreUnknownFields: true });
}

/** Gives the events of a compact watch's commit their full form. */
export function expand(events: Event[]): Event[] {
  let before: Event | undefined;
  for (const event of events) {
    if (before && event.audience === Audience.UNSPECIFIED) {
      event.audience = before.audience;
      event.timeUs = before.timeUs;
      event.requestId = before.requestId;
    }
    if (event.movedTo.length > 0) {
      const [x, y, z] = event.movedTo.splice(0);
      event.kind = { case: "moved", value: create(PositionSchema, { x, y, z }) };
    }
    before = event;
  }
  return events;
}
