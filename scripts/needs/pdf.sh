#!/bin/sh
# Installs veraPDF and pdf.js into .tools/. Needs npm, and one of micromamba, mamba and conda.
set -eu
tools="$(cd "$(dirname "$0")/../.." && pwd)/.tools"
mkdir -p "$tools/bin"

if [ ! -x "$tools/verapdf/bin/verapdf" ]; then
    if ! conda=$(command -v micromamba || command -v mamba || command -v conda); then
        echo "veraPDF comes from conda-forge: install micromamba, and run this again." >&2
        exit 1
    fi
    "$conda" create --yes --quiet --prefix "$tools/verapdf" --channel conda-forge verapdf
fi
# The package brings its own Java.
cat >"$tools/bin/verapdf" <<WRAPPER
#!/bin/sh
JAVA_HOME="$tools/verapdf/lib/jvm" exec "$tools/verapdf/bin/verapdf" "\$@"
WRAPPER
chmod +x "$tools/bin/verapdf"

if [ ! -d "$tools/pdfjs/node_modules/pdfjs-dist" ]; then
    if ! command -v npm >/dev/null; then
        echo "pdf.js comes from npm: install Node.js 20 or later, and run this again." >&2
        exit 1
    fi
    npm install --silent --prefix "$tools/pdfjs" --omit=optional pdfjs-dist@4.10.38
fi
