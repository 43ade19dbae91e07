// The pane that shows what was read.

import { byId, make, math } from "./dom.js";
import { choose, events, state } from "./state.js";

/** @import {Area, Block, Run, Stop, Token} from "./types.js" */

const pane = byId("text");
/** @type {Record<string, string>} */
const SIGNS = { paragraph: "¶", continuation: "…", display: "=" };
const LABELLED = ["list", "bibliography", "footnote", "question", "part", "choice"];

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
  const picture = token.picture && make("img", { src: token.picture, alt: token.text || "A picture with no name" });
  const shown = token.mathml ? math(token.mathml) : picture || words;
  const element = make("span", { className: `token ${token.kind}` }, shown);
  if (token.language) element.lang = token.language;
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
 * Its runs are its lettering, its caption, any description, and then the words of its scene.
 * @param {Block} block
 */
function figure(block) {
  const picture = make("img", { src: block.picture, alt: block.text ? "A figure" : "A figure with no description" });
  const [lettering, caption] = [runElement(block, 0), runElement(block, 1, "caption")];
  const others = block.runs.slice(2).map((_, at) => make("p", { className: "italic" }, runElement(block, at + 2)));
  const table = (/** @type {string[][]} */ values) =>
    make("table", {}, ...values.map((pair) => make("tr", {}, ...pair.map((value) => make("td", {}, value)))));
  return [picture, make("p", {}, lettering), caption, ...others, ...(block.series ?? []).map(table)];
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
        ...cells.map(({ header, columns, rows }) => {
          const inner = block.groups[next - 1];
          const text = runElement(block, next++, inner.length > 0 ? undefined : "text");
          return make(header ? "th" : "td", { colSpan: columns, rowSpan: rows }, text, ...inner.map(blockElement));
        }),
      ),
    );
    return [caption, make("table", {}, ...rows)];
  }
  if (block.picture) return figure(block);
  if (block.groups.length > 0) {
    const className = LABELLED.includes(block.kind) ? "item" : "";
    return block.groups.map((group, at) => {
      const label = block.runs[at] ? runElement(block, at, "label") : "";
      return make("div", { className }, label, make("div", {}, ...group.map(blockElement)));
    });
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
  if (block.doubt) {
    kind.textContent = `${kindName(block)}: ${block.doubt.words}`;
    kind.classList.add("doubt");
  }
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
  const { doubt, blocks } = state.view;
  const warning = doubt ? [make("p", { className: "token doubt" }, doubt.words)] : [];
  pane.replaceChildren(...warning, ...blocks.map(blockElement));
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
