#!/bin/sh
# Sets the same formulas with each program that commonly makes PDFs. The results are committed, so tests need none of them.
# Needs pandoc, TeX Live, LibreOffice with Math, Chromium, Ghostscript, poppler, qpdf and the Python package typst.
set -eu
here=$(cd "$(dirname "$0")" && pwd)
work=$(mktemp -d)
trap 'rm -r "$work"' EXIT
cd "$work"

tex() {
    printf '\\documentclass[11pt]{article}\\usepackage{amsmath}%s\\pagestyle{empty}\\begin{document}\n' "$1"
    pandoc "$here/formulas.md" --to latex
    printf '\\end{document}\n'
}
tex '' >pdftex.tex
pdflatex -interaction batchmode pdftex.tex
tex '\usepackage{unicode-math}' >luatex.tex
lualatex -interaction batchmode luatex.tex

python3 -c 'import sys, typst; typst.compile(sys.argv[1], output="typst.pdf")' "$here/formulas.typ"

# LibreOffice's import of MathML fails on bars, so they go in as text.
sed -E 's/\\(left|right)\|/\\text{|}/g' "$here/formulas.md" | pandoc --output libreoffice.odt
soffice "-env:UserInstallation=file://$work/office" --headless --convert-to pdf libreoffice.odt

{
    echo '<!doctype html><meta charset="utf-8"><style>math { font-family: "Latin Modern Math" }</style>'
    pandoc "$here/formulas.md" --mathml
} >chromium.html
chromium --headless --no-sandbox "--user-data-dir=$work/browser" --no-pdf-header-footer --print-to-pdf=chromium.pdf chromium.html

pdftops pdftex.pdf pdftex.ps
gs -q -sDEVICE=pdfwrite -o ghostscript.pdf pdftex.ps
gs -q -sDEVICE=pdfwrite -dNoOutputFonts -o outlines.pdf pdftex.pdf
pdftocairo -pdf pdftex.pdf cairo.pdf

for made in *.pdf; do
    qpdf --object-streams=generate --deterministic-id "$made" "$here/$made"
done
