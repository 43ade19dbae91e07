// Prints the text that pdf.js finds in a PDF, with a form feed after each page.
import { readFileSync } from "node:fs";

const print = console.log;
// pdf.js warns on standard output that it cannot draw.
console.log = () => {};
const pdfjs = await import("../../../.tools/pdfjs/node_modules/pdfjs-dist/legacy/build/pdf.mjs");

const pdf = await pdfjs.getDocument({ data: new Uint8Array(readFileSync(process.argv[2])), verbosity: 0 }).promise;
for (let number = 1; number <= pdf.numPages; number++) {
  const { items } = await (await pdf.getPage(number)).getTextContent();
  print(items.map((item) => item.str + (item.hasEOL ? "\n" : "")).join("") + "\f");
}
