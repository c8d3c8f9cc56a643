import assert from "node:assert/strict";
import { execFile, execFileSync, spawn, type ChildProcess } from "node:child_process";
import { randomBytes } from "node:crypto";
import { once } from "node:events";
import { mkdtempSync, rmSync } from "node:fs";
import { createServer, type AddressInfo } from "node:net";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { after, before } from "node:test";
import { promisify } from "node:util";
import { until } from "../../../clients/typescript/test/harness/until.ts";

/** One process, which can be stopped and started again at the same address. */
export class Service {
  readonly #command: string[];
  readonly #isReady: (output: string) => unknown;
  readonly #stopSignal: NodeJS.Signals;
  #process: ChildProcess | undefined;

  constructor(
    command: string[],
    isReady: (output: string) => unknown,
    stopSignal: NodeJS.Signals = "SIGKILL",
  ) {
    this.#command = command;
    this.#isReady = isReady;
    this.#stopSignal = stopSignal;
  }

  async start(): Promise<void> {
    if (this.#process) return;
    const [program = "", ...args] = this.#command;
    const child = (this.#process = spawn(program, args, { stdio: ["ignore", "pipe", "pipe"] }));
    let output = "";
    for (const stream of [child.stdout, child.stderr]) {
      stream.on("data", (data: Buffer) => (output += data.toString()));
    }
    await until(() => child.exitCode !== null || this.#isReady(output));
    assert.equal(child.exitCode, null, output);
  }

  /** Ends it with no warning to its peers. */
  async stop(): Promise<void> {
    const child = this.#process;
    this.#process = undefined;
    if (child?.kill(this.#stopSignal)) await once(child, "exit");
  }

  /** Leaves its connections open and silent, until `thaw`. */
  freeze(): void {
    this.#process?.kill("SIGSTOP");
  }

  thaw(): void {
    this.#process?.kill("SIGCONT");
  }
}

/** A gateway, a resolver, a recorder, Redis and PostgreSQL as separate processes, for one file's tests. */
export class Deployment {
  /** The gateway's web port. */
  port = 0;
  redis!: Service;
  database!: Service;
  resolver!: Service;
  readonly #folder = mkdtempSync(join(tmpdir(), "arbiter-"));
  readonly #key = `--key=${randomBytes(32).toString("hex")}`;
  #services: Service[] = [];

  constructor() {
    before(async () => {
      await this.#prepare();
      await this.startAll();
    });
    after(async () => {
      for (const service of this.#services.toReversed()) await service.stop();
      rmSync(this.#folder, { recursive: true, force: true });
    });
  }

  get url(): string {
    return `http://127.0.0.1:${this.port}`;
  }

  /** Starts whatever is not running. */
  async startAll(): Promise<void> {
    for (const service of this.#services) await service.start();
  }

  token(role: string, subject: string, ...flags: string[]): string {
    const args = ["token", this.#key, "--role", role, "--subject", subject, ...flags];
    return execFileSync("arbiter", args, { encoding: "utf8" }).trim();
  }

  async #prepare(): Promise<void> {
    const [redis, database, resolver, gateway, web, ...metrics] = await freePorts(8);
    this.port = web ?? 0;
    this.redis = redisAt(`${redis}`, this.#folder);
    this.database = await postgresAt(`${database}`, join(this.#folder, "postgres"));
    const arbiter = (name: string, ...flags: string[]) => {
      const address = `127.0.0.1:${metrics.pop()}`;
      const command = [
        ...["arbiter", name, ...flags, `--metrics-listen=${address}`],
        `--redis=redis://127.0.0.1:${redis}`,
        `--database=postgres://arbiter@127.0.0.1:${database}/postgres?sslmode=disable`,
      ];
      const isReady = async () => (await fetch(`http://${address}/readyz`).catch(() => null))?.ok;
      return new Service(command, isReady);
    };
    this.resolver = arbiter("resolver", this.#key, `--listen=127.0.0.1:${resolver}`);
    this.#services = [
      ...[this.redis, this.database, arbiter("recorder"), this.resolver],
      arbiter(
        ...["gateway", this.#key, `--resolvers=127.0.0.1:${resolver}`],
        ...[`--listen=127.0.0.1:${gateway}`, `--web-listen=127.0.0.1:${web}`],
      ),
    ];
  }
}

function redisAt(port: string, folder: string): Service {
  const command = [
    ...[variable("ARBITER_REDIS_SERVER"), "--bind", "127.0.0.1", "--port", port],
    ...["--dir", folder, "--appendonly", "yes", "--appendfsync", "always"],
  ];
  return new Service(command, (output) => output.includes("Ready to accept connections"));
}

async function postgresAt(port: string, folder: string): Promise<Service> {
  // PostgreSQL refuses to run as root, so root shows it another number.
  const prefix =
    process.getuid?.() === 0 ? ["unshare", "--map-user=65534", "--map-group=65534"] : [];
  const tool = (name: string) => [...prefix, join(variable("ARBITER_POSTGRES_ENV"), "bin", name)];
  const [program = "", ...args] = [
    ...[...tool("initdb"), `--pgdata=${folder}`, "--username=arbiter", "--auth=trust"],
    ...["--encoding=UTF8", "--locale=C", "--no-sync"],
  ];
  await promisify(execFile)(program, args);
  const command = [
    ...[...tool("postgres"), "-D", folder, "--listen_addresses=127.0.0.1", `--port=${port}`],
    ...["--unix_socket_directories=", "--dynamic_shared_memory_type=mmap", "--fsync=off"],
  ];
  // With SIGKILL, its workers would outlive it.
  return new Service(command, (output) => output.includes("ready to accept"), "SIGQUIT");
}

function variable(name: string): string {
  const value = process.env[name];
  assert.ok(value, `use ./dev test, or set ${name}`);
  return value;
}

async function freePorts(count: number): Promise<number[]> {
  const servers = Array.from({ length: count }, () => createServer().listen(0, "127.0.0.1"));
  await Promise.all(servers.map((server) => once(server, "listening")));
  const ports = servers.map((server) => (server.address() as AddressInfo).port);
  await Promise.all(servers.map((server) => once(server.close(), "close")));
  return ports;
}
