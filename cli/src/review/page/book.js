// What concerns the whole book: its pages, facts, clusters and exports.

import { announce, button, capitalised, dialog, labelled, make } from "./dom.js";
import { ask } from "./server.js";
import { save, show, state } from "./state.js";

/** @import {Area, Cluster} from "./types.js" */

const MOST_CLUSTERS = 80;
const FACTS = ["title", "authors", "language", "publisher", "date", "copyright", "identifier", "producer"];

export function goToPage() {
  const field = make("input");
  const submit = async () => {
    const view = await ask("find", { label: field.value });
    return () => show(view, `Page ${view.label}.`);
  };
  dialog("Go to a page", [labelled("Its printed number", field)], { verb: "Go", submit });
}

export function editFacts() {
  const fields = FACTS.map((name) =>
    make(name === "authors" ? "textarea" : "input", { name, value: state.view.facts[name] ?? "" }),
  );
  const labels = fields.map((field) =>
    labelled(field.name === "authors" ? "Authors. Shift+Enter parts them" : capitalised(field.name), field),
  );
  dialog("The book's facts", labels, {
    submit: () => save(null, "facts", { facts: Object.fromEntries(fields.map(({ name, value }) => [name, value])) }),
  });
}

/** @param {Cluster} own */
function editCluster({ cluster, count, text }) {
  const field = make("input", { value: text.trim() });
  const sheet = make("img", { src: `sheet/${cluster}`, alt: "The glyphs of this cluster, least alike first" });
  const submit = async () => {
    const view = await ask("cluster", { page: state.view.page, cluster, text: field.value });
    return () => show(view);
  };
  dialog(`${count} that look alike`, [make("div", {}, sheet), labelled("They are all this symbol, in LaTeX", field)], {
    verb: "Confirm",
    submit,
  });
  field.select();
}

/** @param {Area[]} areas only the clusters that occur there, if there are any */
export function showClusters(areas) {
  const [filter, said, list] = [
    make("input", { type: "search" }),
    make("p", { role: "status" }),
    make("div", { className: "menu" }),
  ];
  const { box, close, attempt } = dialog("Glyphs that look alike", [
    labelled("Only those read as", filter),
    said,
    list,
  ]);
  /** @type {Cluster[]} */
  let clusters = [];
  /** @param {Cluster} own */
  const entry = (own) => {
    const words = `${own.character} ${own.face}: ${own.count}, ${own.confirmed ? "confirmed" : `${own.certainty}% sure`}`;
    const label = [
      make("img", { src: `glyph/${own.cluster}`, alt: "", width: 40, height: 40 }),
      make("span", {}, words),
    ];
    return button({ label, run: () => [close(), editCluster(own)] });
  };
  const fill = () => {
    const wanted = clusters.filter(({ character, text }) => [character, text.trim(), ""].includes(filter.value.trim()));
    said.textContent =
      clusters.length > 0 ? `${wanted.length} clusters, likeliest errors first.` : "There is no scanned type here.";
    list.replaceChildren(...wanted.slice(0, MOST_CLUSTERS).map(entry));
  };
  attempt(async () => {
    for (let asked = 0; box.open; asked++) {
      const answer = await ask("clusters", { areas });
      if (answer.clusters) {
        clusters = answer.clusters;
        filter.oninput = fill;
        return fill();
      }
      if (asked % 25 === 0)
        said.textContent = `Sorting the glyphs: ${answer.read} of ${answer.pages} pages. You may close this and come back.`;
      await new Promise((resolve) => setTimeout(resolve, 200));
    }
  });
}

export async function exportBook() {
  /** @type {string[]} */
  const formats = (await ask("formats")).filter((/** @type {string} */ line) => !line.startsWith("xml:"));
  const boxes = formats.map((line) => make("input", { type: "checkbox", name: line.split(":")[0] }));
  const [audio, said] = [
    make("input", { type: "checkbox", name: "audio", checked: true }),
    make("div", { role: "status" }),
  ];
  const submit = async () => {
    const chosen = boxes.filter((box) => box.checked).map((box) => box.name);
    if (chosen.length === 0) throw new Error("choose a format");
    said.replaceChildren("Writing. A talking book may take long; you may close this and go on.");
    /** @type {{ok: boolean, lines: string[]}} */
    const { ok, lines } = await ask("export", { formats: chosen, audio: audio.checked });
    const verdict = ok ? "The export is done." : "The export failed in part.";
    said.replaceChildren(...[...lines, verdict].map((line) => make("p", {}, line)));
    if (said.isConnected) said.scrollIntoView({ block: "nearest" });
    else announce(`${verdict} ${lines.join(" ")}`, !ok);
    return null;
  };
  const list = make("div", {}, ...boxes.map((box, at) => labelled(formats[at], box)));
  dialog("Export", [list, labelled("Give talking books their audio", audio), said], { verb: "Export", submit });
}
