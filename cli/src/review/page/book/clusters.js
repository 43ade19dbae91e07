// Glyphs that look alike, confirmed or corrected together.

import { button, labelled, make, pause, plainButton } from "../common/dom.js";
import { latest, Refusal } from "../common/server.js";
import { dialog } from "./dialog.js";
import { proposalList } from "./proposals.js";
import { send } from "./saving.js";
import { ask } from "./state.js";

/** @import {Area, Cluster, Proposal} from "./types.js" */

/** So many are listed at first, and so many more at each asking. */
const AT_A_TIME = 100;

/** @param {Cluster} own */
function editCluster({ cluster, count, text }) {
  const [field, list] = [make("input", { value: text.trim(), name: "text" }), proposalList()];
  const sheet = make("img", { src: `sheet/${cluster}`, alt: "The glyphs of this cluster, least alike first" });
  /** @type {?string} The symbol whose places are listed. */
  let listed = null;
  const update = latest((/** @type {[string, Proposal[]]} */ [text, proposals]) => {
    // The answer for an earlier symbol may come after more has been typed.
    if (text !== field.value) return;
    listed = text;
    list.fill(proposals);
  });
  const look = async (text = field.value) => update(ask("cluster", { cluster, text }).then((found) => [text, found]));
  const submit = async () => {
    // Nothing is changed that has not been shown.
    if (listed !== field.value) return look().then(() => null);
    return send("cluster", { cluster, text: listed, chosen: list.chosen() }).catch(async (error) => {
      if (error instanceof Refusal && error.isStale) await look();
      throw error;
    });
  };
  const content = [make("div", {}, sheet), labelled("They are all this symbol, in LaTeX", field), ...list.elements];
  const { attempt } = dialog(`${count} that look alike`, content, {
    verb: "Confirm",
    submit,
    about: `cluster ${cluster}`,
  });
  let timer = 0;
  field.oninput = () => {
    listed = null;
    list.clear();
    clearTimeout(timer);
    timer = setTimeout(() => listed === null && attempt(look), 400);
  };
  attempt(look);
  field.select();
}

/** @param {Area[]} areas only the clusters that occur there, if there are any */
export function showClusters(areas) {
  const [filter, said] = [make("input", { type: "search" }), make("p", { role: "status" })];
  const list = make("div", { className: "menu" });
  /** @type {Cluster[]} */
  let clusters = [];
  /** @param {Cluster} own */
  const entry = (own) => {
    const words = `${own.character} ${own.face}: ${own.count}, ${own.confirmed ? "confirmed" : `${own.certainty}% sure`}`;
    const picture = make("img", { loading: "lazy", src: `glyph/${own.cluster}`, alt: "", width: 40, height: 40 });
    return button({ label: [picture, make("span", {}, words)], run: () => [close(), editCluster(own)] });
  };
  const extend = () => {
    const wanted = clusters.filter(({ character, text }) => [character, text.trim(), ""].includes(filter.value.trim()));
    const added = wanted.slice(list.children.length, list.children.length + AT_A_TIME).map(entry);
    list.append(...added);
    more.hidden = list.children.length === wanted.length;
    said.textContent =
      clusters.length > 0 ? `${wanted.length} clusters, the least sure first.` : "There is no scanned type here.";
    return added[0];
  };
  const more = Object.assign(
    plainButton("More clusters", () => extend()?.focus()),
    { hidden: true },
  );
  const { box, close, attempt } = dialog("Glyphs that look alike", [
    labelled("Only those read as", filter),
    said,
    list,
    more,
  ]);
  attempt(async () => {
    for (let asked = 0; box.open; asked++) {
      const answer = await ask("clusters", { areas });
      if (answer.clusters) {
        clusters = answer.clusters;
        filter.oninput = () => [list.replaceChildren(), extend()];
        return extend();
      }
      if (asked % 25 === 0)
        said.textContent = `Sorting the glyphs: ${answer.read} of ${answer.pages} pages. You may close this and come back.`;
      await pause(200);
    }
  });
}
