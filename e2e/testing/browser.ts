import { AxeBuilder } from "@axe-core/playwright";
import { type Browser, chromium, type Page, type Route } from "playwright-core";
import { afterEach, beforeAll, beforeEach, expect } from "vitest";
import type { Recto } from "./recto.ts";
import { findProgram } from "./services.ts";

export interface Tab {
  page: Page;
  press(name: string | RegExp): Promise<void>;
  see(text: string | RegExp): Promise<void>;
  /** Holds back the next request that has `word` in it, and gives it once it has been made. */
  hold(word: string): Promise<{ request: Promise<Route> }>;
}

/** Fewer processes and threads, and no optimising of scripts that run once, save a seventh of Chromium's work. */
const FLAGS = [
  "--disable-gpu",
  "--disable-software-rasterizer",
  "--in-process-gpu",
  "--enable-features=NetworkServiceInProcess2",
  "--num-raster-threads=1",
  "--js-flags=--no-opt --no-maglev --single-threaded-gc",
];

export const launchBrowser = (): Promise<Browser> =>
  chromium.launch({ executablePath: findProgram("chromium")!, args: FLAGS });

/** The serious faults of accessibility in a page as it stands. */
export async function seriousFaults(page: Page): Promise<string[]> {
  // A page that is checked again need not load axe again.
  const axeSource = (await page.evaluate("'axe' in window")) ? "// Loaded already" : undefined;
  // No view has frames, so axe need not open a page of its own to join their results.
  const axe = new AxeBuilder({ page, axeSource }).setLegacyMode().options({ resultTypes: ["violations"] });
  return (await axe.analyze()).violations
    .filter(({ impact }) => impact === "serious" || impact === "critical")
    .map(({ id, nodes }) => `${id} ${nodes[0]?.html.slice(0, 90)}`);
}

/** Gives each test of the current suite a new tab, in which someone is signed in, and fails it if a script there throws. */
export function useTab(server: Recto, role = "ADMIN"): Tab {
  const errors: string[] = [];
  const tab = {
    press: (name) => tab.page.getByRole("button", { name }).first().click(),
    see: (text) => tab.page.getByText(text).first().waitFor(),
    async hold(word) {
      let give: ((route: Route) => void) | undefined;
      const request = new Promise<Route>((resolve) => {
        give = resolve;
      });
      await tab.page.route("**/graphql", async (route) => {
        if (!give || !route.request().postData()!.includes(word)) return route.fallback();
        give(route);
        give = undefined;
      });
      return { request };
    },
  } as Tab;
  let browser: Browser;
  let cookie: string;

  beforeAll(async () => {
    browser = await launchBrowser();
    ({ cookie } = await server.person(role));
    return () => browser.close();
  });
  beforeEach(async () => {
    // A page that the browser opens has a context of its own, so a stopped clock ends with its test.
    tab.page = await browser.newPage({ baseURL: server.url });
    const [name = "", value = ""] = cookie.split("=");
    await tab.page.context().addCookies([{ name, value, url: server.url }]);
    tab.page.setDefaultTimeout(60_000);
    tab.page.on("dialog", (dialog) => dialog.accept()).on("pageerror", (error) => errors.push(error.message));
  });
  afterEach(async () => {
    await tab.page.close();
    expect(errors.splice(0)).toEqual([]);
  });
  return tab;
}
