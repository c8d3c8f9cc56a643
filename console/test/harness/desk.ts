import type { TestContext } from "node:test";
import type { Locator, Page } from "playwright-core";
import { Proxy } from "../../../clients/typescript/test/harness/proxy.ts";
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
    token = stack.token("admin", "dee"),
  ): Promise<Desk> {
    const page = await chromium.newPage(t);
    await page.goto(`${stack.url}/console/${hrefOf(route)}&token=${token}`);
    const desk = new Desk(page);
    if (route.world) await desk.panel("Timeline").waitFor({ timeout: 120_000 });
    return desk;
  }

  /** With a proxy between the page and the gateway, to cut or hold their connection. */
  static async openBehindProxy(t: TestContext, chromium: Chromium, stack: Stack, route?: Route) {
    const proxy = new Proxy(stack, 0);
    t.after(() => proxy.close());
    const url = (await proxy.listen()).replace("ws", "http");
    const desk = await Desk.open(t, chromium, { url, token: stack.token.bind(stack) }, route);
    // A file that is cut off would fail the test.
    await desk.page.evaluate(() => Promise.all([...document.fonts].map((font) => font.load())));
    return { desk, proxy };
  }

  constructor(page: Page) {
    this.page = page;
  }

  get alert(): Locator {
    return this.page.getByRole("alert");
  }

  /** The badge that says whether the page is live. */
  get status(): Locator {
    return this.page.getByRole("banner").getByRole("status");
  }

  /** The bar that says why it is not. */
  get notice(): Locator {
    return this.page.getByRole("complementary", { name: "Notice" });
  }

  get dialog(): Locator {
    return this.page.getByRole("dialog");
  }

  get toolbar(): Locator {
    return this.page.locator(".toolbar");
  }

  panel(name: string): Locator {
    return this.page.getByRole("region", { name, exact: true });
  }

  /** The timeline's entries that have this text, newest first. */
  entries(hasText: RegExp | string = ""): Locator {
    return this.panel("Timeline").getByRole("listitem").filter({ hasText });
  }

  button(name: RegExp | string): Locator {
    return this.page.getByRole("button", { name, exact: true });
  }

  press(name: RegExp | string): Promise<void> {
    return this.button(name).click();
  }

  /** Fills fields by their labels, and presses a button. */
  async submit(button: RegExp | string, fields: Record<string, string>): Promise<void> {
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
