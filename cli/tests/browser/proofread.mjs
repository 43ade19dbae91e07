// A proofreader at the keyboard, in the current folder, which holds scan.pdf.
import assert from "node:assert/strict";
import { check, finish, hears, open, opens, page, press, sees, stop } from "./review.mjs";

async function replaceWith(text) {
  await press("Control+a");
  await page.keyboard.type(text);
}

await open("scan.pdf");
await hears("1 left to check");
await press("n");
await hears(/Formula, \d+% sure/);
await page.waitForLoadState("networkidle");
await check("doubt");

await page.evaluate(
  "document.body.dispatchEvent(new KeyboardEvent('keydown', { key: 'a', repeat: true, bubbles: true }))",
);
await opens("e", "Edit the formula");
await sees("#left", "1 left");
await replaceWith("\\frac{7}{");
await sees("dialog [role=alert]", "not valid LaTeX");
await press("Enter");
await replaceWith("\\frac{77}{w}");
await sees("dialog dd", "77 over w");
await sees("dialog .braille", "⠹⠶⠶⠌⠺⠼");
await check("formula");
await press("Enter");
await hears("Nothing is left to check");

await opens("x", "Explore the formula");
await press("ArrowDown", "ArrowRight");
await sees("dialog [role=status]", "Denominator: w");
await check("explore");
await press("Escape", "s");
await hears("77 over w");

await opens("q", "Go to a page");
await press("1", "Enter");
await hears("Page 1.");
await press(...Array(20).fill("ArrowUp"), "ArrowDown", "ArrowDown");
await sees("#chosen", "Heading");
await opens("t", "Edit the text");
await replaceWith("1 A quixotic form");
await press("Enter");
await hears("Saved");
await opens("k", "Kind of block");
await check("kind");
await press("ArrowDown", "Tab", "Enter");
await sees("#chosen", "Heading 2");
await press("Control+z");
await sees("#chosen", "Heading 1");
await press("Control+y");
await sees("#chosen", "Heading 2");

for (const [key, name] of [
  ["b", "Arrange"],
  ["i", "The book's facts"],
  ["?", "Keys"],
  ["r", "Read this region"],
]) {
  await opens(key, name);
  await check(name.split(" ")[0].toLowerCase());
  await press("Escape");
}

await opens("c", "Glyphs that look alike");
await sees("dialog [role=status]", "likeliest errors first");
await check("clusters");
await page.keyboard.type("S");
await sees("dialog .menu", "S italic");
while (!(await page.locator(":focus").textContent()).includes("S italic")) await press("Tab");
await opens("Enter", "that look alike");
await check("cluster");
await replaceWith("Q");
await press("Enter");
await hears("Saved in");

await stop("SIGKILL");
await open("scan.pdf");
await hears("0 left to check");
await sees("#text", "quixotic");

// A laptop's screen at 200% zoom, in the dark.
await page.setViewportSize({ width: 683, height: 384 });
await page.emulateMedia({ colorScheme: "dark" });
await press("f", "f");
await hears("Q sub n");
assert.ok((await page.evaluate("document.documentElement.scrollWidth")) <= 683);
await check("zoomed");

await opens("w", "Export");
await check("export");
for (;;) {
  const name = await page.locator(":focus").getAttribute("name");
  if (["html", "tex", "brf", "pdf", "daisy3", "audio"].includes(name)) await press("Space");
  if (name === "audio") break;
  await press("Tab");
}
await press("Enter");
await sees("dialog [role=status]", "The export is done");
await finish();
