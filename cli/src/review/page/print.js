// The pane that shows the printed page, and follows what is chosen.

import { byId, inTurn, reporting } from "./dom.js";
import { ask } from "./server.js";
import { choose, events, state } from "./state.js";

/** @import {Area} from "./types.js" */

const pane = byId("print");
const [paper, sheet, picture, boxes] = ["paper", "sheet", "picture", "boxes"].map(
  (id) => /** @type {SVGGraphicsElement} */ (document.querySelector(`#${id}`)),
);
/** A shorter drag, in points, is a click. */
const LEAST_DRAG = 6;
let shownPage = -1;
let zoom = 1;

/**
 * @param {Area[]} areas on one page
 * @returns {Area}
 */
export function around(areas) {
  /** @param {"left" | "top" | "right" | "bottom"} edge */
  const all = (edge) => areas.map((area) => area[edge]);
  const [left, top, right, bottom] = [
    Math.min(...all("left")),
    Math.min(...all("top")),
    Math.max(...all("right")),
    Math.max(...all("bottom")),
  ];
  return { page: areas[0].page, left, top, right, bottom };
}

/**
 * @param {Area} area
 * @param {string} kind
 */
function box({ left, top, right, bottom }, kind) {
  const rect = document.createElementNS("http://www.w3.org/2000/svg", "rect");
  const attributes = { x: left - 1.5, y: top - 1.5, width: right - left + 3, height: bottom - top + 3, class: kind };
  for (const [name, value] of Object.entries(attributes)) rect.setAttribute(name, String(value));
  return boxes.appendChild(rect);
}

/** @param {number} page */
async function showPage(page) {
  shownPage = page;
  try {
    const { width, height, skew } = await ask("paper", { page });
    if (shownPage !== page) return;
    const turns = Math.round(skew / 90);
    const [across, down] = turns % 2 ? [height, width] : [width, height];
    paper.setAttribute("viewBox", `0 0 ${across} ${down}`);
    sheet.setAttribute(
      "transform",
      `translate(${across / 2} ${down / 2}) rotate(${-90 * turns}) translate(${-width / 2} ${-height / 2})`,
    );
    // Without this the last page would stay under the new boxes until the picture came.
    picture.removeAttribute("href");
    for (const [name, value] of Object.entries({ width, height, href: `page/${page}` }))
      picture.setAttribute(name, value);
    byId("no-print").hidden = true;
  } catch (error) {
    Object.assign(byId("no-print"), {
      hidden: false,
      textContent: `The print cannot be shown: ${/** @type {Error} */ (error).message}.`,
    });
  }
  paper.toggleAttribute("hidden", !byId("no-print").hidden);
}

async function follow() {
  pane.hidden = !state.view.hasPrint;
  if (pane.hidden) return;
  const all = state.chosen?.places ?? [];
  const page = all.length === 0 || all.some((area) => area.page === state.view.page) ? state.view.page : all[0].page;
  if (page !== shownPage) await showPage(page);
  /** @param {Area[]} areas */
  const here = (areas) => areas.filter((area) => area.page === shownPage);
  boxes.replaceChildren();
  for (const { token } of state.stops) {
    if (token && token.certainty !== null) here(token.places).forEach((area) => box(area, "doubt"));
  }
  const own = here(state.chosen?.places ?? []);
  const [first] = (state.chosen?.token || own.length === 0 ? own : [around(own)]).map((area) => box(area, "chosen"));
  if (!first) return;
  const [seen, frame] = [first.getBoundingClientRect(), pane.getBoundingClientRect()];
  const margin = frame.height / 6;
  if (seen.top < frame.top + margin || seen.bottom > frame.bottom - margin)
    pane.scrollTop += seen.top - frame.top - frame.height / 3;
  if (seen.left < frame.left || seen.right > frame.right) pane.scrollLeft += seen.left - frame.left - frame.width / 4;
}

/** @param {number} factor */
export function zoomBy(factor) {
  zoom = Math.min(Math.max(zoom * factor, 0.5), 6);
  paper.style.setProperty("--zoom", String(zoom));
  return follow();
}

/**
 * @param {PointerEvent} event
 * @returns {Area}
 */
function pointed(event) {
  const { x, y } = new DOMPoint(event.clientX, event.clientY).matrixTransform(sheet.getScreenCTM()?.inverse());
  return { page: shownPage, left: x, top: y, right: x, bottom: y };
}

/** @param {Area} point */
function chooseAt({ page, left: x, top: y }) {
  /** @param {Area} area */
  const holds = (area) =>
    area.page === page && x > area.left - 3 && x < area.right + 3 && y > area.top - 3 && y < area.bottom + 3;
  const stop = state.stops.findLast(({ places }) => places.some(holds));
  if (stop) choose(stop);
}

/** @param {(region: Area) => void} onRegion hears of each region that is dragged out */
export function watchPointer(onRegion) {
  paper.onpointerdown = (press) => {
    if (press.button !== 0 || press.pointerType === "touch")
      return void (paper.onpointerup = (lift) => chooseAt(pointed(lift)));
    const start = pointed(press);
    paper.setPointerCapture(press.pointerId);
    paper.onpointermove = (event) => {
      boxes.querySelector(".region")?.remove();
      box(around([start, pointed(event)]), "region");
    };
    paper.onpointerup = (event) => {
      paper.onpointermove = paper.onpointerup = null;
      const region = around([start, pointed(event)]);
      if (Math.min(region.right - region.left, region.bottom - region.top) >= LEAST_DRAG)
        return inTurn(() => onRegion(region));
      boxes.querySelector(".region")?.remove();
      chooseAt(start);
    };
  };
}

events.addEventListener("choice", () => reporting(follow));
