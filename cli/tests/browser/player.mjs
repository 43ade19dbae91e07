// Plays the graph of the school sample, and steps through it by keyboard.
import assert from "node:assert/strict";
import { pathToFileURL } from "node:url";
import { launch } from "./chromium.mjs";

const browser = await launch();
const address = pathToFileURL("school.html").href;
const page = await browser.newPage();
await page.addInitScript(`
  window.pitches = [];
  for (const name of ["setValueAtTime", "exponentialRampToValueAtTime"]) {
    const own = AudioParam.prototype[name];
    AudioParam.prototype[name] = function (value, time) {
      window.pitches.push(Math.round(value));
      return own.call(this, value, time);
    };
  }`);
await page.goto(address);

await page.getByRole("button", { name: "Play the graph" }).press("Enter");
await page.getByRole("button", { name: "Stop" }).waitFor();
assert.deepEqual(await page.evaluate("pitches.splice(0)"), [220, 622, 880]);

const slider = page.getByRole("slider", { name: "Points" });
await slider.press("ArrowRight");
assert.match(await slider.getAttribute("aria-valuetext"), /^hours 1\.5, .* 4\.5$/);
assert.deepEqual(await page.evaluate("pitches.splice(0)"), [622]);
assert.deepEqual(await page.locator("tr.current > *").allTextContents(), ["1.5", "4.5"]);

const plain = await browser.newPage({ javaScriptEnabled: false });
await plain.goto(address);
assert.equal(await plain.getByRole("slider").count(), 0);
assert.equal(await plain.locator("table[data-series] tr").count(), 4);
await browser.close();
