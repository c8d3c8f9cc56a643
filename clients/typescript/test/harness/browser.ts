import { spawn } from "node:child_process";
import { once } from "node:events";
import { mkdtemp, readFile, rm, writeFile } from "node:fs/promises";
import { createServer } from "node:http";
import type { AddressInfo } from "node:net";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { json, text } from "node:stream/consumers";
import { REPOSITORY } from "./stack.ts";

/** Serves page.html and the package's scripts from an origin of its own. */
export class Site {
  readonly #report = Promise.withResolvers<unknown>();
  readonly #server = createServer((request, response) => {
    const { pathname } = new URL(request.url ?? "", "http://site");
    if (request.url === "/report") {
      this.#report.resolve(json(request).finally(() => response.end()));
      return;
    }
    const isScript = pathname.endsWith(".js");
    const file = request.url?.startsWith("/?")
      ? "clients/typescript/test/harness/page.html"
      : pathname;
    const headers = { "content-type": isScript ? "text/javascript" : "text/html" };
    readFile(join(REPOSITORY, file)).then(
      (content) => response.writeHead(200, headers).end(content),
      () => response.writeHead(404).end(),
    );
  });

  static async start(): Promise<Site> {
    const site = new Site();
    await once(site.#server.listen(0, "127.0.0.1").unref(), "listening");
    return site;
  }

  get origin(): string {
    return `http://127.0.0.1:${this.#port}`;
  }

  get #port(): number {
    return (this.#server.address() as AddressInfo).port;
  }

  /** Opens the page in the PATH's Firefox, and resolves with what it reports. */
  async visit(settings: Record<string, string>): Promise<unknown> {
    const profile = await mkdtemp(join(tmpdir(), "firefox-"));
    await writeFile(join(profile, "user.js"), offlinePreferences(this.#port));
    const url = `${this.origin}/?${new URLSearchParams(settings).toString()}`;
    // conda-forge's Firefox does not look for its libraries in its own environment.
    const { ARBITER_CLIENTS_ENV: prefix } = process.env;
    const firefox = spawn("firefox", ["--headless", "--no-remote", "--profile", profile, url], {
      env: { ...process.env, HOME: profile, ...(prefix && { LD_LIBRARY_PATH: `${prefix}/lib` }) },
      stdio: ["ignore", "ignore", "pipe"],
      detached: true,
    });
    const log = text(firefox.stderr);
    // It is a tree of processes, under a script.
    const stop = () => {
      if (firefox.pid && firefox.exitCode === null) process.kill(-firefox.pid, "SIGKILL");
    };
    const patience = setTimeout(stop, 120_000);
    const ended = once(firefox, "exit").then(async () => {
      throw new Error(`Firefox ended with no report: ${await log}`);
    });
    try {
      return await Promise.race([this.#report.promise, ended]);
    } finally {
      clearTimeout(patience);
      if (firefox.signalCode === null) stop();
      await ended.catch(() => undefined);
      this.#server.close();
      await rm(profile, { recursive: true, force: true, maxRetries: 5 });
    }
  }
}

// Whatever Firefox wants from other hosts goes to the site as a proxy, and no further.
function offlinePreferences(port: number): string {
  const preferences = {
    "network.proxy.type": 1,
    "network.proxy.http": "127.0.0.1",
    "network.proxy.http_port": port,
    "network.proxy.ssl": "127.0.0.1",
    "network.proxy.ssl_port": port,
    "network.proxy.allow_bypass": false,
    "network.proxy.failover_direct": false,
    "network.dns.disabled": true,
    "network.trr.mode": 5,
    "network.captive-portal-service.enabled": false,
    "network.connectivity-service.enabled": false,
    "browser.aboutwelcome.enabled": false,
    "datareporting.policy.dataSubmissionEnabled": false,
  };
  return Object.entries(preferences)
    .map(([name, value]) => `user_pref("${name}", ${JSON.stringify(value)});\n`)
    .join("");
}
