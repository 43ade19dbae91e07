// What is shown and what is chosen. Every part of the page listens here.

import { announce } from "./dom.js";
import { ask } from "./server.js";

/** @import {NodePath, Stop, View} from "./types.js" */

export const state = {
  /** @type {View} */
  view: await ask("view", { page: 0 }),
  /** @type {Stop[]} */
  stops: [],
  /** @type {Stop | undefined} */
  chosen: undefined,
  /** How far down the queue the user has stepped without settling anything. */
  place: -1,
  /** Whether what is chosen was reached through the queue, so that settling it leads on. */
  isInQueue: false,
  /** What to say before the chosen thing is described. */
  news: "",
};

/** "view" is sent when there is a new one, and then "choice". */
export const events = new EventTarget();

/** @param {Stop | undefined} stop */
export function choose(stop) {
  state.chosen = stop;
  events.dispatchEvent(new Event("choice"));
  state.news = "";
  state.isInQueue = false;
}

/** @param {NodePath} spot */
function order({ at, block, run, token }) {
  return [at, block, run ?? -1, token ?? -1];
}

/**
 * @param {View} view
 * @param {string} [news]
 */
export function show(view, news = "") {
  const focus = view.focus ?? (view.page === state.view.page ? state.chosen?.spot : null);
  state.view = view;
  state.news = view.said ?? news;
  events.dispatchEvent(new Event("view"));
  const wanted = focus && order(focus);
  /** @param {Stop} stop */
  const isReached = ({ spot, places }) =>
    wanted
      ? (order(spot)
          .map((own, at) => own - wanted[at])
          .find(Boolean) ?? 0) >= 0
      : places[0]?.page === view.page;
  choose(state.stops.find(isReached) ?? state.stops.at(wanted ? -1 : 0));
}

/** @param {number} page */
export async function turnTo(page) {
  if (page < 0 || page >= state.view.pages) return announce(`This is the ${page < 0 ? "first" : "last"} page.`);
  const view = await ask("view", { page });
  show(view, `Page ${view.label}.`);
}

/**
 * @param {number} place in the queue, which goes round
 * @param {string} [news]
 */
export async function goToDoubt(place, news = "") {
  const { queue } = await ask("view", { page: state.view.page });
  if (queue.length === 0) return announce(`${news} Nothing is left to check.`.trim());
  state.place = (place + queue.length) % queue.length;
  const entry = queue[state.place];
  /** @type {View} */
  const view = await ask("page" in entry ? "view" : "doubt", entry);
  show(view, "page" in entry ? `${news} ${view.doubt?.words}. Y accepts the page.` : news);
  state.isInQueue = true;
}

/**
 * Resolves when the change is on disk, with a function that shows it.
 * @param {NodePath | null} spot
 * @param {string} edit
 * @param {object} [details]
 * @returns {Promise<() => Promise<void>>}
 */
export async function save(spot, edit, details) {
  const { view: before, isInQueue } = state;
  try {
    /** @type {View} */
    const view = await ask("edit", { page: before.page, spot, change: { edit, ...details } });
    return async () => {
      const news = view.said ?? `Saved. ${view.left} left.`;
      show(view, news);
      if (isInQueue && view.left < before.left) await goToDoubt(state.place, news);
    };
  } catch (error) {
    // If another tab was the cause, this one now shows what it did.
    const view = await ask("view", { page: before.page });
    if (JSON.stringify(view.blocks) !== JSON.stringify(before.blocks)) show(view);
    throw error;
  }
}

/**
 * @param {NodePath | null} spot
 * @param {string} edit
 * @param {object} [details]
 */
export async function change(spot, edit, details) {
  await (
    await save(spot, edit, details)
  )();
}
