#!/usr/bin/env bash
# Builds the package into dist/, with a copy for the example page. It fetches the tools that are missing.
set -euo pipefail
cd "$(dirname "$0")"
# `npm pack` prints the name of its tarball, and nothing should come before it.
exec >&2

target=wasm32-unknown-unknown
source ./toolchain.sh
use_target $target
[ -x node_modules/.bin/tsc ] || npm ci --include=dev --no-dry-run

# The command and the library of wasm-bindgen must be of one version.
bindgen=$(cargo pkgid wasm-bindgen | sed 's/.*[@#]//')
PATH=$tools/bin:$PATH
if [ "$(wasm-bindgen --version 2>/dev/null)" != "wasm-bindgen $bindgen" ]; then
    cargo install wasm-bindgen-cli --version "$bindgen" --bin wasm-bindgen --debug --root "$tools"
fi

# The messages of panics name source files, which should not say where this machine keeps them.
cargo fetch --target $target
for registry in "${CARGO_HOME:-$HOME/.cargo}"/registry/src/*; do
    export RUSTFLAGS="${RUSTFLAGS:-} --remap-path-prefix=$registry/="
done
RUSTFLAGS+=" -C target-feature=+simd128"
cargo build -p knightmoves-wasm --profile wasm --target $target --target-dir ../../target
rm -rf dist js/wasm example/knightmoves
# No wasm-opt follows: it makes the module slower, and no smaller once gzipped.
wasm-bindgen --target web --remove-name-section --remove-producers-section --out-dir js/wasm --out-name engine \
    ../../target/$target/wasm/knightmoves_wasm.wasm
node_modules/.bin/tsc
# These declare nothing that a user can reach.
rm dist/{checks,node,router,shared,walks}.d.ts
node_modules/.bin/esbuild js/node.ts js/browser.ts --bundle --minify --keep-names --format=esm --external:node:fs \
    --outdir=dist --log-level=warning
cp js/wasm/engine_bg.wasm LICENSE-* ../../docs/{javascript,rules}.md dist
cp -R dist example/knightmoves
