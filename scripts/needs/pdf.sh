#!/bin/sh
# Installs pdf.js into .tools/, and veraPDF unless it is on the path. Needs npm, and micromamba, mamba or conda for veraPDF.
set -eu
tools="$(cd "$(dirname "$0")/../.." && pwd)/.tools"
mkdir -p "$tools/bin"

if ! command -v verapdf >/dev/null; then
    if [ ! -x "$tools/verapdf/bin/verapdf" ]; then
        conda=$(command -v micromamba || command -v mamba || command -v conda)
        "$conda" create --yes --quiet --prefix "$tools/verapdf" --channel conda-forge verapdf
    fi
    # The package brings its own Java. The wrapper finds it wherever the checkout is moved.
    cat >"$tools/bin/verapdf" <<'WRAPPER'
#!/bin/sh
prefix="$(cd "$(dirname "$0")/../verapdf" && pwd)"
JAVA_HOME="$prefix/lib/jvm" exec "$prefix/bin/verapdf" "$@"
WRAPPER
    chmod +x "$tools/bin/verapdf"
fi

if [ ! -d "$tools/pdfjs/node_modules/pdfjs-dist" ]; then
    npm install --silent --prefix "$tools/pdfjs" --omit=optional pdfjs-dist@4.10.38
fi
