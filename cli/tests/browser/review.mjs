// The review page in Chromium. The first argument is the program; with a second, screenshots go into that folder.
import assert from "node:assert/strict";
import { spawn } from "node:child_process";
import { once } from "node:events";
import { createInterface } from "node:readline";
import { launch, violations } from "./chromium.mjs";

const [program, pictures] = process.argv.slice(2);
const browser = await launch();
export const page = await browser.newPage({ viewport: { width: 1366, height: 768 } });
const errors = [];
page.on("pageerror", (error) => errors.push(error.message));
page.on("console", (line) => line.type() === "error" && !line.text().includes("422") && errors.push(line.text()));
let server;
process.on("exit", () => server?.kill("SIGKILL"));

export async function open(file) {
  server = spawn(program, ["review", file, "--no-browser"], { stdio: ["ignore", "pipe", "inherit"] });
  for await (const line of createInterface(server.stdout)) {
    if (line.startsWith("Review at ")) return page.goto(line.slice("Review at ".length));
  }
}

export async function stop(signal) {
  server.kill(signal);
  await once(server, "exit");
}

export async function finish() {
  assert.deepEqual(errors, []);
  await browser.close();
  await stop("SIGTERM");
}

export const sees = (selector, text) => page.locator(selector).filter({ hasText: text }).first().waitFor();
export const hears = (text) => sees("#status", text);

export async function press(...keys) {
  for (const key of keys) await page.keyboard.press(key);
}

export async function check(name) {
  assert.deepEqual(await violations(page), [], name);
  if (pictures) await page.screenshot({ path: `${pictures}/${name}.png` });
}

export async function opens(key, name) {
  await press(key);
  await page.getByRole("dialog", { name }).waitFor();
}
