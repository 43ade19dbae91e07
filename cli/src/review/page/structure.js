// Editing blocks, tables and links, and reading a region again.

import { announce, capitalised, dialog, labelled, make, menu, select } from "./dom.js";
import { around } from "./print.js";
import { ask, latest } from "./server.js";
import { change, save, show, state } from "./state.js";
import { placesOf } from "./text.js";

/** @import {Action, Area, NodePath, Stop} from "./types.js" */

const HEADINGS = [1, 2, 3, 4, 5, 6].map((level) => `heading ${level}`);
const KINDS = [
  "paragraph",
  "continuation",
  ...HEADINGS,
  "title",
  "authors",
  "display",
  "list",
  "theorem",
  "definition",
  "example",
  "exercise",
  "remark",
  "proof",
  "abstract",
  "footnote",
  "bibliography",
  "code",
  "instructions",
  "question",
  "part",
  "choice",
  "marks",
  "box",
  "sidebar",
  "side comment",
  "speech bubble",
  "slide",
];

/** @param {Stop} stop */
export function changeKind({ block, spot }) {
  const field = select(
    KINDS.map((kind) => [kind, capitalised(kind)]),
    block.level ? HEADINGS[block.level - 1] : block.kind,
  );
  const submit = () => {
    const [kind, level = 1] = HEADINGS.includes(field.value) ? field.value.split(" ") : [field.value];
    return save({ ...spot, run: null, token: null }, "kind", { kind, level: Number(level) });
  };
  dialog("Kind of block", [labelled("It is a", field)], { submit });
}

/**
 * @param {string} title
 * @param {?string | undefined} value
 * @param {(text: string) => Promise<() => void>} submit
 * @param {boolean} [isLong]
 */
function askText(title, value, submit, isLong = false) {
  const field = isLong ? make("textarea", { value: value ?? "", rows: 6 }) : make("input", { value: value ?? "" });
  dialog(title, [labelled(title, field)], { submit: () => submit(field.value) });
  if (!isLong) field.select();
}

/** @param {Stop} stop */
export function describe({ block, spot }) {
  const title = "Description of the figure, with formulas between dollar signs";
  askText(title, block.text, (text) => save(spot, "describe", { text }), true);
}

/** @param {Stop} stop */
function editCell({ block, spot }) {
  const cell = block.cells?.flat()[(spot.run ?? 0) - 1];
  if (!cell) throw new Error("choose a cell first");
  const header = make("input", { type: "checkbox", checked: cell.header });
  const [columns, rows] = [cell.columns, cell.rows].map((value) =>
    make("input", { type: "number", min: 1, max: 1000, required: true, value }),
  );
  const submit = () =>
    save(spot, "cell", { header: header.checked, columns: columns.valueAsNumber, rows: rows.valueAsNumber });
  dialog(
    "Table cell",
    [
      labelled("It is a header", header),
      labelled("Columns that it spans", columns),
      labelled("Rows that it spans", rows),
    ],
    { submit },
  );
}

/** @param {Stop} stop */
export function arrange(stop) {
  const { block, spot } = stop;
  /** @type {(label: string, key: string, edit: string, details?: object) => Action} */
  const plain = (label, key, edit, details) => ({ label, key, run: () => change(spot, edit, details) });
  const [row, run] = [block.rows?.[spot.run ?? 0], block.runs[spot.run ?? 0]];
  const ofRow = row && [
    {
      label: "Equation number",
      key: "E",
      run: () => askText("Equation number", run.source, (text) => save(run.spot, "text", { text })),
    },
    {
      label: "Punctuation after the row",
      key: ",",
      run: () => askText("Punctuation", row.punctuation, (text) => save(spot, "punctuation", { text })),
    },
  ];
  const ofTable = block.cells && [
    { label: "Header and spans of the cell", key: "C", run: () => editCell(stop) },
    plain("Add a cell before", "A", "add-cell"),
    plain("Add a row under", "W", "add-row"),
    plain("Remove the cell", "M", "remove-cell"),
  ];
  const { page, label, hasPrint } = state.view;
  menu("Arrange", [
    plain("Split here", "S", "split"),
    plain("Join to the block before", "J", "join"),
    plain("Move up", "U", "up"),
    plain("Move down", "D", "down"),
    plain("Take out of its list or theorem", "O", "lift"),
    plain("Delete the block", "X", "delete"),
    ...(ofRow ?? ofTable ?? []),
    {
      label: "Add a transcriber's note",
      key: "N",
      run: () => askText("Transcriber's note", "", (text) => save(spot, "note", { text }), true),
    },
    plain("New braille line here", "L", "break", { kind: "line" }),
    plain("New braille page here", "P", "break", { kind: "page" }),
    plain("New braille volume here", "V", "break", { kind: "volume" }),
    {
      label: "Print page number",
      key: "G",
      disabled: !hasPrint,
      run: () => askText("Print page number", label, (text) => save(null, "page-number", { page, text })),
    },
  ]);
}

/** @param {Stop} stop */
export function link({ spot, token }) {
  const search = make("input", { type: "search", value: token?.text.replace(/[,.;:]$/, "") ?? "" });
  const list = select([], "");
  list.size = 8;
  /** @type {{name: string, spot: ?NodePath}[]} */
  let targets = [];
  const submit = () => save(spot, "link", { target: targets[list.selectedIndex]?.spot });
  const { attempt } = dialog(
    "Link",
    [labelled("Search for a heading, theorem, number or entry", search), labelled("It leads to", list)],
    { submit },
  );
  const update = latest((/** @type {typeof targets} */ found) => {
    targets = [...found, { name: "Nothing: it is plain text", spot: null }];
    list.replaceChildren(...targets.map(({ name }, at) => make("option", { selected: at === 0 }, capitalised(name))));
  });
  search.oninput = () => attempt(() => update(ask("targets", { text: search.value })));
  search.dispatchEvent(new Event("input"));
}

/** @param {Area} area */
export function readRegion(area) {
  /** @type {(kind: string, key: string) => Action} */
  const as = (kind, key) => ({
    label: capitalised(kind),
    key,
    run: async () => {
      announce("Reading it again.");
      show(await ask("read-again", { area, kind }), `Saved as ${kind}.`);
    },
  });
  menu("Read this region again as", [as("text", "T"), as("formula", "F"), as("table", "B"), as("figure", "G")]);
}

/** @param {Stop} stop a formula, or else the block that it is in */
export function readAgain({ block, token }) {
  const places = token?.kind === "formula" ? token.places : placesOf(block);
  const page = places.some((area) => area.page === state.view.page) ? state.view.page : places[0]?.page;
  if (page === undefined) throw new Error("that has no place in the print");
  readRegion(around(places.filter((area) => area.page === page)));
}
