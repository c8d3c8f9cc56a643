import type { TestContext } from "node:test";
import type { Locator, Page } from "playwright-core";
import type { Stack } from "../../../clients/typescript/test/harness/stack.ts";
import { hrefOf, type Route } from "../../src/route.ts";
import type { Chromium } from "./chromium.ts";

/** The console in a page, as a designer works it. */
export class Desk {
  readonly page: Page;

  static async open(
    t: TestContext,
    chromium: Chromium,
    stack: Pick<Stack, "url" | "token">,
    route: Route = {},
  ): Promise<Desk> {
    const page = await chromium.newPage(t);
    await page.goto(`${stack.url}/console/${hrefOf(route)}&token=${stack.token("admin", "dee")}`);
    const desk = new Desk(page);
    if (route.world) await desk.panel("Timeline").waitFor({ timeout: 120_000 });
    return desk;
  }

  constructor(page: Page) {
    this.page = page;
  }

  get alert(): Locator {
    return this.page.getByRole("alert");
  }

  panel(name: string): Locator {
    return this.page.getByRole("region", { name, exact: true });
  }

  /** The timeline's entries that have this text, newest first. */
  entries(hasText: RegExp | string = ""): Locator {
    return this.panel("Timeline").getByRole("listitem").filter({ hasText });
  }

  press(name: string): Promise<void> {
    return this.page.getByRole("button", { name, exact: true }).click();
  }

  /** Fills fields by their labels, and presses a button. */
  async submit(button: string, fields: Record<string, string>): Promise<void> {
    for (const [label, text] of Object.entries(fields)) {
      await this.page.getByLabel(label, { exact: true }).and(this.page.locator("input")).fill(text);
    }
    await this.press(button);
    await this.page.locator("form[aria-busy=true]").waitFor({ state: "detached" });
  }

  async command(tab: string, fields: Record<string, string>, button = "Run"): Promise<void> {
    await this.page.getByRole("tab", { name: tab }).click();
    await this.submit(button, fields);
  }
}
