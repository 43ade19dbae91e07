// Starts Debian's Chromium, and runs axe-core in it.
import { createRequire } from "node:module";

const require = createRequire(new URL("../../../.tools/browser/", import.meta.url));

export function launch() {
  return require("playwright-core").chromium.launch({ executablePath: "/usr/bin/chromium" });
}

export async function violations(page) {
  await page.evaluate(require("axe-core").source);
  const { violations } = await page.evaluate("axe.run()");
  return violations.map(({ id, nodes }) => `${id}: ${nodes[0].html.slice(0, 200)}`);
}
