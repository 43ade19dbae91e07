// Editing and hearing words and formulas.

import { announce, capitalised, dialog, labelled, make, math, wordsAndDots } from "./dom.js";
import { ask, latest } from "./server.js";
import { save, state } from "./state.js";

/** @import {Forms, Stop, Token} from "./types.js" */

/**
 * With a person's own wording and braille in place of the program's.
 * @param {Token} token
 * @returns {Promise<Forms>}
 */
export async function formsOf(token) {
  const plain = { speech: token.text, braille: "" };
  const forms = ["formula", "word"].includes(token.kind)
    ? await ask(token.kind, { text: token.text }).catch(() => plain)
    : plain;
  return { ...forms, speech: token.speech ?? forms.speech, braille: token.braille ?? forms.braille };
}

/** @param {string} words */
export function speak(words) {
  announce(words);
  speechSynthesis.cancel();
  const language = state.view.facts.language?.slice(0, 2) ?? "en";
  const utterance = new SpeechSynthesisUtterance(words);
  // A voice that is not on this machine would send the text away.
  utterance.voice =
    speechSynthesis.getVoices().find((voice) => voice.localService && voice.lang.startsWith(language)) ?? null;
  if (utterance.voice) speechSynthesis.speak(utterance);
}

/** @param {Forms} forms */
function preview(forms) {
  return [make("div", { className: "rendering", ariaHidden: "true" }, math(forms.mathml ?? "")), wordsAndDots(forms)];
}

/**
 * @param {string} value
 * @param {number} rows
 */
function editor(value, rows) {
  const field = make("textarea", { value, rows, spellcheck: false });
  field.setSelectionRange(value.length, value.length);
  return field;
}

/** @param {Token} token a formula, or a word that is to become one */
export function editFormula({ spot, text }) {
  const [field, shown] = [editor(text, 3), make("div", { ariaLive: "polite" })];
  const submit = () => save(spot, "retype", { text: `$${field.value}$` });
  const { attempt } = dialog("Edit the formula", [labelled("LaTeX", field), shown], { submit });
  const update = latest((/** @type {Forms} */ forms) => shown.replaceChildren(...preview(forms)));
  field.oninput = () => attempt(() => update(ask("formula", { text: field.value })));
  field.dispatchEvent(new Event("input"));
}

/** @param {Token} token a word, or a formula that is to become words */
export function editWord({ spot, kind, text, mathml }) {
  const letters = (mathml && math(mathml).textContent) ?? "";
  const words =
    { formula: letters.replace(/[\u2061-\u2064]/g, "").normalize("NFKC"), mark: `⟦note ${text}⟧`, gap: "" }[kind] ??
    text;
  const field = make("input", { value: words.replaceAll("$", "\\$") });
  dialog("Edit the words", [labelled("Words, with formulas between dollar signs", field)], {
    submit: () => save(spot, "retype", { text: field.value }),
  });
  field.select();
}

/** @param {Stop} stop */
export function editText({ block, spot, run = block.runs[0] }) {
  const field = editor(run?.source ?? (block.kind === "gap" ? "" : (block.text ?? "")), 10);
  const label =
    run || block.kind === "gap" ? "Text, with formulas between dollar signs" : "Text. Shift+Enter starts a new line";
  dialog("Edit the text", [labelled(label, field)], {
    submit: () => save(run?.spot ?? spot, "text", { text: field.value }),
  });
}

/** @param {Token} token */
export function override(token) {
  const [braille, speech] = [token.braille, token.speech].map((value) => make("input", { value: value ?? "" }));
  const fields = [labelled("Braille, as cells or their ASCII letters", braille), labelled("Spoken wording", speech)];
  const submit = () => save(token.spot, "override", { braille: braille.value, speech: speech.value });
  dialog("Own braille and speech", [...fields, make("p", {}, "Leave a field empty for the program's own.")], {
    submit,
  });
}

/** @param {Token} token */
export function explore({ text }) {
  const shown = make("div");
  const said = make("p", { role: "status" });
  const keys = "Down goes into a part, Up out of it, and Left and Right go to its neighbours.";
  const walker = make("div", { role: "application", ariaLabel: keys, tabIndex: 0 }, said, shown);
  const { attempt } = dialog("Explore the formula", [make("p", {}, keys), walker]);
  /** @type {number[]} */
  let path = [];
  /** @param {?number[]} next */
  const go = async (next) => {
    /** @type {?Required<Forms>} */
    const part = next?.every((at) => at >= 0) ? await ask("formula", { text, path: next }) : null;
    said.replaceChildren(
      make("span", {}, part ? `${capitalised(part.name)}: ${part.speech}` : "There is nothing further that way."),
    );
    if (!part || !next) return;
    path = next;
    shown.replaceChildren(...preview(part));
  };
  let walk = attempt(() => go([]));
  walker.onkeydown = (event) => {
    if (!event.key.startsWith("Arrow")) return;
    event.preventDefault();
    walk = walk.then(() => {
      const [outer, last] = [path.slice(0, -1), path.at(-1)];
      const sideways =
        last === undefined
          ? null
          : event.key === "ArrowUp"
            ? outer
            : [...outer, last + (event.key === "ArrowRight" ? 1 : -1)];
      return attempt(() => go(event.key === "ArrowDown" ? [...path, 0] : sideways));
    });
  };
}
