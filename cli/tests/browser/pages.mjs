// Prints what is wrong with each HTML file that is named.
import { pathToFileURL } from "node:url";
import { launch, violations } from "./chromium.mjs";

const browser = await launch();
for (const file of process.argv.slice(2)) {
  const inks = new Set();
  // 320 pixels are a laptop's screen at 400% zoom.
  for (const [colorScheme, width] of [
    ["light", 1280],
    ["dark", 320],
  ]) {
    const page = await browser.newPage({ colorScheme, viewport: { width, height: 800 } });
    const address = pathToFileURL(file).href;
    const faults = [];
    page.on("request", (request) => request.url() === address || faults.push(`it asks for ${request.url()}`));
    await page.goto(address);
    faults.push(...(await violations(page)));
    if ((await page.evaluate("document.documentElement.scrollWidth")) > width) faults.push("it scrolls sideways");
    inks.add(await page.evaluate("getComputedStyle(document.body).color"));
    faults.forEach((fault) => console.log(`${file}, ${colorScheme}: ${fault}`));
  }
  if (inks.size < 2) console.log(`${file} has no dark mode`);
}
await browser.close();
