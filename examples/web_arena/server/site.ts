import { createServer, type IncomingMessage, type Server } from "node:http";
import { fileURLToPath } from "node:url";
import sirv from "sirv";
import { WebSocketServer, type WebSocket } from "ws";
import { SIDES, type Side, type Standing, type Step } from "../motion.ts";
import type { Match } from "./match.ts";

/** What a page needs to play a side. */
export interface Ticket {
  /** It changes when the game server restarts, and so does the gateway. */
  match: string;
  gateway: string;
  world: string;
  token: string;
}

const POLICY_VIOLATION = 1008;

/**
 * Serves the page, a ticket at /ticket/SIDE, and movement as a WebSocket at /steps/SIDE. Anyone may take
 * either side. A real game would sign its players in first.
 */
export function createSite(match: Match, ticketFor: (side: Side) => Promise<Ticket>): Server {
  const files = sirv(fileURLToPath(new URL("../dist", import.meta.url)), { etag: true });
  const server = createServer((request, response) => {
    const side = sideOf(request, "ticket");
    if (!side) {
      files(request, response);
      return;
    }
    ticketFor(side).then(
      (ticket) => response.setHeader("cache-control", "no-store").end(JSON.stringify(ticket)),
      (error: unknown) => response.writeHead(500).end(String(error)),
    );
  });
  const sockets = new WebSocketServer({ noServer: true, maxPayload: 1024 });
  server.on("upgrade", (request, socket, head) => {
    const side = sideOf(request, "steps");
    if (!side) socket.destroy();
    else sockets.handleUpgrade(request, socket, head, (opened) => takeSteps(opened, match, side));
  });
  return server;
}

function sideOf(request: IncomingMessage, folder: string): Side | undefined {
  return SIDES.find((side) => request.url === `/${folder}/${side}`);
}

function takeSteps(socket: WebSocket, match: Match, side: Side): void {
  let serial = 0;
  const tell = () => {
    socket.send(JSON.stringify({ serial, ...match.positionOf(side) } satisfies Standing));
  };
  tell();
  // Another tab can move this side too.
  match.on(side, tell);
  socket.on("close", () => match.off(side, tell));
  socket.on("error", () => socket.terminate());
  socket.on("message", (data: Buffer) => {
    const step = parseStep(data.toString());
    if (!step) {
      socket.close(POLICY_VIOLATION, "a step is JSON with the numbers serial, x and y");
      return;
    }
    serial = step.serial;
    match.step(side, step);
  });
}

function parseStep(text: string): Step | undefined {
  try {
    const { serial, x, y } = JSON.parse(text) as Step;
    return [serial, x, y].every(Number.isFinite) ? { serial, x, y } : undefined;
  } catch {
    return undefined;
  }
}
