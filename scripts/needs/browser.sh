#!/bin/sh
# Installs what drives and checks pages in Chromium into .tools/. Needs npm.
set -eu
folder="$(cd "$(dirname "$0")/../.." && pwd)/.tools/browser"
if [ ! -d "$folder/node_modules/prettier" ]; then
    npm install --silent --prefix "$folder" playwright-core@1 axe-core@4 eslint@9 @eslint/js@9 globals typescript@5 prettier@3
fi
