// The bar at the top, and the keys.

import { editFacts, exportBook, goToPage, showClusters } from "./book.js";
import { announce, button, byId, dialog, inTurn, make } from "./dom.js";
import { actions } from "./inspector.js";
import { watchPointer, zoomBy } from "./print.js";
import { ask } from "./server.js";
import { change, events, goToDoubt, show, state, turnTo } from "./state.js";
import { readRegion } from "./structure.js";
import { move } from "./text.js";

/** @import {Action, Stop} from "./types.js" */

const HELP = [
  ["N, P", "The next or previous doubt, worst first"],
  ["J", "The next doubt on this page, in reading order"],
  ["A, Y", "Accept the reading or the block, or a page that is in doubt"],
  ["1 to 9", "Take another reading"],
  ["E, T", "Edit the word or formula, or all its text"],
  ["H", "Write a formula in its place, with a mouse, pen or finger"],
  ["M", "Turn prose into math, or back"],
  ["S, X", "Speak it, or explore the formula part by part"],
  ["O, L, D", "Give its braille and speech, its link, or a figure's description"],
  ["K, B", "Change the block's kind; or split, join, move, add notes and breaks"],
  ["R", "Read it again as text, formula, table or figure. Or drag over the print"],
  ["G, C", "The look-alikes of its glyphs, or those of the whole book"],
  ["Left, Right", "The previous or next word"],
  ["Up, Down", "The previous or next block"],
  ["F", "The next formula"],
  ["Page Up, Page Down, Q", "Turn the page, or go to one"],
  ["+, −", "Enlarge or reduce the print"],
  ["Ctrl+Z, Ctrl+Y", "Undo, redo"],
  ["I, W", "The book's facts; export"],
];

function help() {
  const rows = HELP.map(([keys, use]) => make("tr", {}, make("th", { scope: "row" }, keys), make("td", {}, use)));
  dialog("Keys", [make("table", { tabIndex: 0 }, ...rows)]);
}

/** @param {"undo" | "redo"} which */
async function history(which) {
  state.place = -1;
  show(await ask(which, { page: state.view.page }), which === "undo" ? "Undone, and saved." : "Done again, and saved.");
}

/** @returns {Action[]} */
function pageActions() {
  const { page, pages, label, doubt } = state.view;
  const accept = { label: "Accept the page", key: "Y", run: () => change(null, "accept-page", { page }) };
  return [
    ...(doubt ? [accept] : []),
    { label: "Back", disabled: page === 0, run: () => turnTo(page - 1) },
    {
      label: label === String(page + 1) ? `Page ${label} of ${pages}` : `Page ${label} (${page + 1} of ${pages})`,
      key: "Q",
      run: goToPage,
    },
    { label: "On", disabled: page + 1 === pages, run: () => turnTo(page + 1) },
  ];
}

/** @returns {Action[]} */
function bookActions() {
  const { left, canUndo, canRedo, hasPrint } = state.view;
  return [
    { label: "Next doubt", key: "N", chief: left > 0, run: () => goToDoubt(state.place + 1) },
    { label: "Undo", disabled: !canUndo, run: () => history("undo") },
    { label: "Redo", disabled: !canRedo, run: () => history("redo") },
    { label: "Clusters", key: "C", disabled: !hasPrint, run: () => showClusters([]) },
    { label: "Facts", key: "I", run: editFacts },
    { label: "Export", key: "W", run: exportBook },
    { label: "Keys", key: "?", run: help },
  ];
}

/**
 * @param {1 | -1} step
 * @param {(stop: Stop) => boolean} [isWanted]
 */
function moving(step, isWanted) {
  return () =>
    move(step, isWanted) || announce(`There is no more on this page. Page ${step > 0 ? "Down" : "Up"} turns it.`);
}

/** @type {Record<string, () => unknown>} */
const KEYS = {
  ARROWRIGHT: moving(1),
  ARROWLEFT: moving(-1),
  ARROWDOWN: moving(1, ({ run }) => !run),
  ARROWUP: moving(-1, ({ run }) => !run),
  F: moving(1, ({ token }) => token?.kind === "formula"),
  J: moving(1, ({ token, block, run }) =>
    token ? token.certainty !== null : block.kind === "gap" || (!run && Boolean(block.doubt)),
  ),
  P: () => goToDoubt(Math.max(state.place, 0) - 1),
  PAGEDOWN: () => turnTo(state.view.page + 1),
  PAGEUP: () => turnTo(state.view.page - 1),
  "+": () => zoomBy(1.25),
  "-": () => zoomBy(0.8),
  "CONTROL+Z": () => history("undo"),
  "CONTROL+Y": () => history("redo"),
};

document.addEventListener("keydown", (event) => {
  const target = /** @type {Element} */ (event.target);
  if (event.altKey || target.closest("dialog, #print")) return;
  const letter = event.key.toUpperCase();
  const key = event.ctrlKey || event.metaKey ? `CONTROL+${event.shiftKey && letter === "Z" ? "Y" : letter}` : letter;
  if (!KEYS[key] && key.length > 1) return;
  event.preventDefault();
  // A key that is held down would settle doubts that nobody has seen.
  if (event.repeat && !KEYS[key]) return;
  inTurn(() => {
    const action = [...actions(), ...pageActions(), ...bookActions()].find((own) => own.key === key && !own.disabled);
    return document.querySelector("dialog") ? null : (action?.run ?? KEYS[key])?.();
  });
});

events.addEventListener("view", () => {
  const { name, left } = state.view;
  document.title = `${name} – mathlift review`;
  byId("name").textContent = name;
  Object.assign(byId("left"), {
    textContent: left > 0 ? `${left} left to check` : "No doubts left",
    className: left > 0 ? "" : "done",
  });
  byId("pages").replaceChildren(...pageActions().map(button));
  byId("tools").replaceChildren(...bookActions().map(button));
});

watchPointer(readRegion);
show(state.view, `${state.view.left} left to check. Question mark lists the keys.`);
