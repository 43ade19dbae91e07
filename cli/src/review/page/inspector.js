// What is chosen, said and shown, and what can be done with it.

import { showClusters } from "./book.js";
import { announce, button, byId, capitalised, make, rendered, reporting, wordsAndDots } from "./dom.js";
import { writeByHand } from "./pad.js";
import { latest } from "./server.js";
import { change, events, state } from "./state.js";
import { arrange, changeKind, describe, link, readAgain } from "./structure.js";
import { kindName } from "./text.js";
import { editFormula, editText, editWord, explore, formsOf, override, speak } from "./wording.js";

/** @import {Action, Forms, Stop, Token} from "./types.js" */

/** The kinds of token that have a reading to settle. */
const READ = ["word", "formula", "mark"];

/**
 * @param {Stop} stop
 * @param {Token} token
 * @returns {(Action | false)[]}
 */
function ofToken(stop, token) {
  const { spot, kind, certainty, choices } = token;
  const [isFormula, isRead, isInText] = [kind === "formula", READ.includes(kind), spot.token !== null];
  return [
    isRead && certainty !== null && { label: "Accept", key: "A", chief: true, run: () => change(spot, "accept") },
    ...choices.map((shown, choice) => ({
      label: [make("span", {}, "Or "), rendered(shown)],
      key: String(choice + 1),
      run: () => change(spot, "choose", { choice }),
    })),
    { label: "Edit", key: "E", run: () => (isFormula ? editFormula(token) : editWord(token)) },
    { label: "Write by hand", key: "H", run: () => writeByHand(token) },
    isRead &&
      isInText && {
        label: isFormula ? "Make prose" : "Make math",
        key: "M",
        run: () => (isFormula ? editWord(token) : editFormula(token)),
      },
    isFormula && { label: "Explore", key: "X", run: () => explore(token) },
    isRead && { label: "Braille and speech", key: "O", run: () => override(token) },
    isRead && isInText && { label: "Link", key: "L", run: () => link(stop) },
    token.places.length > 0 && { label: "Look-alikes", key: "G", run: () => showClusters(token.places) },
  ];
}

/**
 * A formula, or else all of the block's own text.
 * @param {Stop} stop
 */
async function wording({ block, token }) {
  const own = block.rows?.map((row) => [row.formula]) ?? block.runs.map((run) => run.tokens);
  /** @param {Token} own */
  const said = async (own) => (own.kind === "formula" ? (await formsOf(own)).speech : (own.speech ?? own.text));
  const runs = await Promise.all(
    (token?.kind === "formula" ? [[token]] : own).map(async (run) => (await Promise.all(run.map(said))).join("")),
  );
  return [...runs, !block.picture && block.text].filter(Boolean).join("; ");
}

/** @returns {Action[]} */
export function actions() {
  const stop = state.chosen;
  if (!stop) return [];
  const { block, token } = stop;
  const hasText = !block.rows && (block.runs.length > 0 || ["code", "gap"].includes(block.kind));
  const isDoubted = Boolean(block.doubt) && !stop.run;
  return [
    isDoubted && { label: "Accept", key: "A", chief: true, run: () => change(block.spot, "accept") },
    ...(token && token.kind !== "page" ? ofToken(stop, token) : []),
    { label: "Speak", key: "S", run: async () => speak(await wording(stop)) },
    Boolean(block.picture) && { label: "Describe", key: "D", run: () => describe(stop) },
    hasText && { label: "Edit the text", key: "T", run: () => editText(stop) },
    { label: "Kind", key: "K", run: () => changeKind(stop) },
    { label: "Arrange", key: "B", run: () => arrange(stop) },
    stop.places.length > 0 && { label: "Read again", key: "R", run: () => readAgain(stop) },
  ].filter((action) => action !== false);
}

/** @param {Stop} stop */
function heading({ block, run, token, element }) {
  if (!token && run) return `${capitalised(element.textContent ?? "")}, in a ${kindName(block)}`;
  const unsure = block.doubt ? `. ${block.doubt.words}, ${block.doubt.certainty}% sure` : "";
  if (!token) return capitalised(kindName(block)) + unsure;
  const doubt = token.certainty === null || token.kind === "gap" ? "" : `, ${token.certainty}% sure`;
  return `${capitalised(token.kind)}${doubt}${token.link ? ", a link" : ""}`;
}

/** @param {string} word */
function spelled(word) {
  return word ? `${word}, spelled ${[...word].join(" ")}` : "nothing";
}

/**
 * A doubted word cannot be judged by ear without the words around it.
 * @param {Stop} stop
 */
function context({ run, token }) {
  const at = token?.spot.token ?? 0;
  return ` In: ${run?.tokens
    .slice(Math.max(at - 8, 0), at + 7)
    .map(({ text }) => text)
    .join("")}.`;
}

/**
 * @param {Stop} stop
 * @returns {Promise<{forms: ?Forms, words: string}>}
 */
async function inspect(stop) {
  const [{ token }, news] = [stop, state.news];
  const forms = token ? await formsOf(token) : null;
  const others = await Promise.all(
    (token?.choices ?? []).map(async ({ kind, text }, at) => {
      const words =
        kind === "formula" && token ? (await formsOf({ ...token, text, speech: null })).speech : spelled(text);
      return ` Key ${at + 1}: ${words}.`;
    }),
  );
  const isPlain = token?.kind === "word" && token.certainty === null && !token.link;
  const isUnsureWord = token?.kind === "word" && token.certainty !== null;
  const own = isUnsureWord ? `${spelled(token.text)}.${context(stop)}` : `${forms?.speech ?? (await wording(stop))}.`;
  const words = isPlain ? token.text : `${heading(stop)}${own === "." ? "" : ": "}${own}${others.join("")}`;
  return { forms, words: `${news} ${words}`.trim() };
}

const update = latest((/** @type {Awaited<ReturnType<typeof inspect>>} */ { forms, words }) => {
  byId("preview").replaceChildren(...(forms ? [wordsAndDots(forms)] : []));
  // What has been said since the choice was made is newer.
  if (!byId("status").hasChildNodes()) announce(words);
});

events.addEventListener("choice", () => {
  const stop = state.chosen;
  byId("chosen").textContent = stop ? heading(stop) : "This page is empty";
  byId("actions").replaceChildren(...actions().map(button));
  byId("status").replaceChildren();
  reporting(() =>
    update(stop ? inspect(stop) : Promise.resolve({ forms: null, words: `${state.news} This page is empty.` })),
  );
});
