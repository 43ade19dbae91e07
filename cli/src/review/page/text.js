// The pane that shows what was read.

import { byId, make, math } from "./dom.js";
import { choose, events, state } from "./state.js";

/** @import {Area, Block, Run, Stop, Token} from "./types.js" */

const pane = byId("text");
/** @type {Record<string, string>} */
const SIGNS = { paragraph: "¶", continuation: "…", display: "=" };

/** @param {Stop} stop */
function addStop(stop) {
  state.stops.push(stop);
  stop.element.tabIndex = -1;
  stop.element.onclick = () => choose(stop);
  return stop.element;
}

/**
 * @param {Token} token
 * @param {Block} block
 * @param {Run} run
 */
function tokenElement(token, block, run) {
  if (token.kind === "space") return " ";
  const words = { page: `page ${token.text}`, gap: `missing: ${token.text}` }[token.kind] ?? token.text;
  const element = make("span", { className: `token ${token.kind}` }, token.mathml ? math(token.mathml) : words);
  const classes = { doubt: token.certainty !== null, link: token.link, ...token.style };
  for (const [name, isSet] of Object.entries(classes)) element.classList.toggle(name, Boolean(isSet));
  return addStop({ element, spot: token.spot, block, run, token, places: token.places });
}

/**
 * @param {Block} block
 * @param {number} at
 * @param {string} [name] what to call it if it is empty
 */
function runElement(block, at, name) {
  const run = block.runs[at];
  const element = make("span", { className: "run" }, ...run.tokens.map((token) => tokenElement(token, block, run)));
  if (run.tokens.length === 0 && name) {
    element.append(
      addStop({
        element: make("span", { className: "token empty" }, `no ${name}`),
        spot: run.spot,
        block,
        run,
        places: [],
      }),
    );
  }
  return element;
}

/**
 * @param {Block} block
 * @returns {Area[]}
 */
export function placesOf(block) {
  const tokens = [...block.runs.flatMap((run) => run.tokens), ...(block.rows ?? []).map((row) => row.formula)];
  return [...block.places, ...tokens.flatMap((token) => token.places ?? []), ...block.groups.flat().flatMap(placesOf)];
}

/** @param {Block} block */
export function kindName({ kind, level, text }) {
  return kind === "page break"
    ? `print page ${text}`
    : kind === "braille break"
      ? `braille ${text} break`
      : level
        ? `${kind} ${level}`
        : kind;
}

/**
 * @param {Block} block
 * @returns {Node[]}
 */
function content(block) {
  if (block.rows) {
    return block.rows.map(({ formula, punctuation }, at) =>
      make(
        "div",
        { className: "row" },
        make("span", {}, tokenElement(formula, block, block.runs[at]), punctuation),
        runElement(block, at),
      ),
    );
  }
  if (block.cells) {
    const caption = runElement(block, 0, "caption");
    let next = 1;
    const rows = block.cells.map((cells) =>
      make(
        "tr",
        {},
        ...cells.map(({ header, columns, rows }) =>
          make(header ? "th" : "td", { colSpan: columns, rowSpan: rows }, runElement(block, next++, "text")),
        ),
      ),
    );
    return [caption, make("table", {}, ...rows)];
  }
  if (block.picture) {
    const picture = make("img", { src: block.picture, alt: block.text ?? "A figure with no description" });
    return [
      picture,
      make("p", { className: "italic" }, block.text ?? ""),
      make("p", {}, runElement(block, 0)),
      runElement(block, 1, "caption"),
    ];
  }
  if (block.groups.length > 0) {
    const className = ["list", "bibliography", "footnote"].includes(block.kind) ? "item" : "";
    return block.groups.map((group, at) =>
      make("div", { className }, runElement(block, at, "label"), make("div", {}, ...group.map(blockElement))),
    );
  }
  if (block.runs.length > 0) return [runElement(block, 0, "text")];
  return block.kind.endsWith(" break")
    ? []
    : [make("pre", { className: block.kind === "gap" ? "token doubt" : "" }, block.text ?? "")];
}

/**
 * @param {Block} block
 * @returns {HTMLElement}
 */
function blockElement(block) {
  const kind = make("span", { className: "kind token" }, SIGNS[block.kind] ?? kindName(block));
  addStop({ element: kind, spot: block.spot, block, places: placesOf(block) });
  const element = make("div", { className: "block" }, kind, ...content(block));
  element.dataset.kind = block.kind;
  return element;
}

/**
 * @param {1 | -1} step
 * @param {(stop: Stop) => boolean} [isWanted]
 * @returns {boolean} whether there was one on this page
 */
export function move(step, isWanted = () => true) {
  const at = state.chosen ? state.stops.indexOf(state.chosen) : -1;
  const next = (step > 0 ? state.stops.slice(at + 1) : state.stops.slice(0, at).reverse()).find(isWanted);
  if (next) choose(next);
  return Boolean(next);
}

events.addEventListener("view", () => {
  state.stops = [];
  pane.replaceChildren(...state.view.blocks.map(blockElement));
});

events.addEventListener("choice", () => {
  for (const old of pane.querySelectorAll(".chosen, .current")) old.classList.remove("chosen", "current");
  const element = state.chosen?.element;
  element?.classList.add("chosen");
  element?.closest(".block")?.classList.add("current");
  element?.scrollIntoView({ block: "nearest", inline: "nearest" });
  // Focus rests on the pane, and the status line says what is chosen: screen readers differ on focused MathML.
  if (!document.querySelector("dialog[open]")) pane.focus({ preventScroll: true });
});
