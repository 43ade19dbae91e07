// Elements, announcements and dialogs.

/** @import {Action, Forms, Shown} from "./types.js" */

/** @param {string} id */
export function byId(id) {
  return /** @type {HTMLElement} */ (document.getElementById(id));
}

/**
 * @template {keyof HTMLElementTagNameMap} Name
 * @param {Name} name
 * @param {object} properties
 * @param {...(Node | string)} children
 * @returns {HTMLElementTagNameMap[Name]}
 */
export function make(name, properties = {}, ...children) {
  const element = Object.assign(document.createElement(name), properties);
  element.append(...children);
  return element;
}

/**
 * @param {string} markup MathML that the program wrote
 * @returns {Node}
 */
export function math(markup) {
  return document.importNode(new DOMParser().parseFromString(markup, "application/xml").documentElement, true);
}

/** @param {Shown} shown */
export function rendered(shown) {
  return shown.mathml ? math(shown.mathml) : document.createTextNode(shown.text || "nothing");
}

/** @param {Forms} forms */
export function wordsAndDots(forms) {
  const braille = make("dd", { className: "braille" }, forms.braille);
  return make(
    "dl",
    { className: "forms" },
    make("dt", {}, "Spoken"),
    make("dd", {}, forms.speech),
    make("dt", {}, "Braille"),
    braille,
  );
}

/** @param {string} text */
export function capitalised(text) {
  return text.charAt(0).toUpperCase() + text.slice(1);
}

/** @param {unknown} error */
function sentence(error) {
  return capitalised(error instanceof Error ? error.message : String(error)) + ".";
}

/**
 * @param {string} text
 * @param {boolean} [isError]
 */
export function announce(text, isError = false) {
  const status = byId("status");
  status.className = isError ? "error" : "";
  // A new node is announced even when it says the same.
  status.replaceChildren(make("span", {}, text));
}

/** @param {() => unknown} work */
export async function reporting(work) {
  try {
    await work();
  } catch (error) {
    announce(sentence(error), true);
  }
}

/** @type {Promise<void>} */
let turn = Promise.resolve();

/**
 * Keys may come faster than answers, and each must act on what the one before it left.
 * @param {() => unknown} work
 */
export function inTurn(work) {
  turn = turn.then(() => reporting(work));
}

/** @param {Action} action */
export function button({ label, key, run, chief, disabled }) {
  const element = make("button", { type: "button", className: chief ? "chief" : "", disabled: Boolean(disabled) });
  element.append(...(typeof label === "string" ? [label] : label));
  element.onclick = () => inTurn(run);
  if (key) {
    element.ariaKeyShortcuts = key;
    element.append(make("kbd", { ariaHidden: "true" }, key));
  }
  return element;
}

/**
 * @param {string} label
 * @param {HTMLElement} control
 */
export function labelled(label, control) {
  const isBox = control instanceof HTMLInputElement && control.type === "checkbox";
  return make("label", {}, ...(isBox ? [control, label] : [label, control]));
}

/**
 * @param {[string, string][]} options values, with what they are called
 * @param {string} value
 */
export function select(options, value) {
  return make(
    "select",
    {},
    ...options.map(([own, name]) => make("option", { value: own, selected: own === value }, name)),
  );
}

/**
 * A dialog stays open, with what was typed, until `submit` succeeds. It closes before what `submit` returns is run.
 * @param {string} title
 * @param {Node[]} content
 * @param {{verb?: string, submit?: () => Promise<(() => void) | null>}} [outcome] `null` keeps it open
 */
export function dialog(title, content, { verb = "Save", submit } = {}) {
  const fault = make("p", { className: "error", role: "alert" });
  const form = make("form", {}, make("h2", {}, title), ...content, fault);
  const box = make("dialog", { ariaLabel: title }, form);
  const close = () => {
    box.close();
    box.remove();
  };
  /** @param {() => unknown} work */
  const attempt = async (work) => {
    try {
      await work();
      fault.textContent = "";
    } catch (error) {
      fault.textContent = sentence(error);
    }
  };
  const confirm = submit ? [make("button", { className: "chief" }, verb)] : [];
  form.append(
    make("div", { className: "buttons" }, ...confirm, make("button", { type: "button", onclick: close }, "Close")),
  );
  let isBusy = false;
  form.onsubmit = async (event) => {
    event.preventDefault();
    if (isBusy) return;
    isBusy = true;
    await attempt(async () => {
      const after = await submit?.();
      if (after) close();
      after?.();
    });
    isBusy = false;
  };
  form.onkeydown = (event) => {
    if (event.key === "Enter" && !event.shiftKey && event.target instanceof HTMLTextAreaElement) {
      event.preventDefault();
      form.requestSubmit();
    }
  };
  box.onclose = close;
  document.body.append(box);
  box.showModal();
  return { box, close, attempt };
}

/**
 * @param {string} title
 * @param {Action[]} actions
 */
export function menu(title, actions) {
  /** @param {Action} action */
  const take = (action) => {
    close();
    return action.run();
  };
  const buttons = actions.map((action) => button({ ...action, run: () => take(action) }));
  const { box, close } = dialog(title, [make("div", { className: "menu" }, ...buttons)]);
  box.onkeydown = (event) => {
    const at = actions.findIndex(({ key }) => key === event.key.toUpperCase() && !event.ctrlKey && !event.metaKey);
    if (at < 0) return;
    event.preventDefault();
    buttons[at].click();
  };
}
