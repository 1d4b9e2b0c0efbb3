# Source this for `use_target TRIPLE`, which puts a Rust that builds for that target on the PATH.

# Where tools that are built or fetched for this checkout are kept.
tools=$(cd "$(dirname "${BASH_SOURCE[0]}")/../.." && pwd)/target/tools

use_target() {
    # Not every release of Rust on conda-forge has every target.
    local version=1.94.0
    local prefix=$tools/rust-$1
    [ -d "$(rustc --print target-libdir --target "$1")" ] && return
    if [ ! -x "$prefix/bin/cargo" ]; then
        rustup target add "$1" && return
        echo "rustup cannot add $1, so Rust $version comes from conda-forge, by micromamba" >&2
        micromamba create -q -y -p "$prefix" -c conda-forge "rust=$version" "rust-std-$1"
    fi
    PATH=$prefix/bin:$PATH
}
