import assert from "node:assert/strict";
import { after, before, type TestContext } from "node:test";
import { chromium, type Browser, type Locator, type Page } from "playwright-core";
import { until } from "../../../clients/typescript/test/harness/until.ts";

/** The headless Chromium that ARBITER_CHROMIUM names, for the tests of one file. */
export class Chromium {
  #browser!: Browser;

  constructor() {
    before(async () => {
      const executablePath = process.env.ARBITER_CHROMIUM;
      assert.ok(executablePath, "use ./dev test, or set ARBITER_CHROMIUM to Chromium's path");
      // No name resolves, so a page that needs the outside network fails.
      const args = [
        "--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1",
        "--font-render-hinting=none",
      ];
      this.#browser = await chromium.launch({ executablePath, args });
    });
    after(() => this.#browser.close());
  }

  /** A page of its own profile. The test fails if it throws, breaks its policy or misses a file. */
  async newPage(t: TestContext): Promise<Page> {
    const page = await this.#browser.newPage({ viewport: { width: 1440, height: 900 } });
    const faults: string[] = [];
    page.on("pageerror", (error) => faults.push(error.stack ?? error.message));
    page.on("console", (message) => {
      const text = message.text();
      if (message.type() === "error" && !text.startsWith("WebSocket")) faults.push(text);
    });
    t.after(async () => {
      await page.close();
      assert.deepEqual(faults, []);
    });
    return page;
  }
}

/** Asserts that an element's text, with its spacing folded, comes to match or to include this. */
export async function assertShows(locator: Locator, wanted: RegExp | string): Promise<void> {
  let text = "";
  const isShown = async () => {
    text = (await locator.allInnerTexts()).join(" ").replace(/\s+/g, " ").trim();
    return typeof wanted === "string" ? text.includes(wanted) : wanted.test(text);
  };
  await until(isShown).catch((cause: unknown) => {
    throw new Error(`expected ${String(wanted)}, but the page shows: ${text}`, { cause });
  });
}
