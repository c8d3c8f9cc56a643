import type { TestContext } from "node:test";
import type { Locator } from "playwright-core";
import { hrefOf, type Route } from "../../src/route.ts";
import type { Chromium } from "./chromium.ts";
import { Desk } from "./desk.ts";

/** The console in a page, as support works it. */
export class SupportDesk extends Desk {
  static async signIn(
    t: TestContext,
    chromium: Chromium,
    { url, token }: { url: string; token: string },
    route: Route = {},
  ): Promise<SupportDesk> {
    const page = await chromium.newPage(t);
    await page.setViewportSize({ width: 1280, height: 900 });
    await page.goto(`${url}/console/${hrefOf({ support: "find", ...route })}&token=${token}`);
    return new SupportDesk(page);
  }

  get main(): Locator {
    return this.page.getByRole("main");
  }

  /** The title, with what is beside it. */
  get heading(): Locator {
    return this.main.locator(".heading");
  }

  async find(what: "Character" | "Player" | "Item", id: string): Promise<void> {
    await this.page.getByLabel("Look for").selectOption(what);
    await this.submit("Find", { ID: id });
  }

  answer(button: string): Promise<void> {
    return this.dialog.getByRole("button", { name: button, exact: true }).click();
  }

  /** Follows the first link with this text in a panel. */
  follow(panel: string, name: string): Promise<void> {
    return this.panel(panel).getByRole("link", { name, exact: true }).first().click();
  }

  /** Compares with the newest save that has this text. */
  compare(hasText: string): Promise<void> {
    const saves = this.panel("Saves").getByRole("listitem").filter({ hasText });
    return saves.first().getByRole("button").click();
  }
}
