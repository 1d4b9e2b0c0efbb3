#!/bin/sh
# Installs the header, the built libraries and the pkg-config file, on Linux or a BSD.
set -eu

if [ $# -ne 2 ]; then
    echo "usage: $0 BUILD_FOLDER PREFIX, as in: $0 target/release /usr/local" >&2
    exit 2
fi
built=$1
prefix=$2
crate=$(dirname "$0")
soname=libknightmoves.so.0

if [ ! -f "$built/libknightmoves.so" ]; then
    echo "$0: there is no $built/libknightmoves.so; run: cargo build --release -p knightmoves-ffi" >&2
    exit 1
fi
install -d "$prefix/include" "$prefix/lib/pkgconfig"
install -m 644 "$crate/include/knightmoves.h" "$prefix/include"
install -m 644 "$crate/knightmoves.pc" "$prefix/lib/pkgconfig"
install -m 644 "$built/libknightmoves.a" "$prefix/lib"
install -m 755 "$built/libknightmoves.so" "$prefix/lib/$soname"
ln -sf "$soname" "$prefix/lib/libknightmoves.so"
