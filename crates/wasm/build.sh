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
rm -rf dist example/knightmoves

# Builds the module with some options of cargo, and bundles it into an entry, for `import` and for `require`.
bundle() {
    local entry=$1 name=$2
    shift 2
    cargo build -p knightmoves-wasm --profile wasm --target $target --target-dir ../../target "$@"
    rm -rf js/wasm
    # No wasm-opt follows: it makes the module slower, and no smaller once gzipped.
    wasm-bindgen --target web --omit-default-module-path --remove-name-section --remove-producers-section \
        --out-dir js/wasm --out-name engine ../../target/$target/wasm/knightmoves_wasm.wasm
    od -An -v -tx1 js/wasm/engine_bg.wasm | tr -d ' \n' >js/wasm/engine.txt
    local esbuild=(node_modules/.bin/esbuild "js/$entry.ts" --bundle --minify --keep-names --target=es2022
        --inject:js/text-codec.ts --log-level=warning)
    "${esbuild[@]}" --format=esm --outfile="dist/$name.js"
    "${esbuild[@]}" --format=cjs --outfile="dist/cjs/$name.js"
}

bundle chess chess --no-default-features
bundle index browser
node_modules/.bin/tsc
# These declare nothing that a user can reach.
rm dist/{checks,engine,line,native,router,spelling,state,text-codec,walks}.d.ts
cp dist/*.d.ts dist/cjs
echo '{ "type": "commonjs" }' >dist/cjs/package.json
cp LICENSE-* ../../docs/{javascript,rules}.md dist
mkdir example/knightmoves
cp dist/browser.js dist/*.d.ts example/knightmoves
echo 'export * from "./index.js";' >example/knightmoves/browser.d.ts
