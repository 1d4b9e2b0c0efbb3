# Source this for functions that put another Rust on the PATH.

# Where tools that are built or fetched for this checkout are kept.
tools=$(cd "$(dirname "${BASH_SOURCE[0]}")/../.." && pwd)/target/tools

# use_target TRIPLE...: a Rust that builds for these targets.
use_target() {
    # Not every release of Rust on conda-forge has every target.
    local version=1.94.0
    local prefix=$tools/rust-$version
    local missing=()
    for target in "$@"; do
        [ -d "$(rustc --print target-libdir --target "$target")" ] || missing+=("$target")
    done
    ((${#missing[@]})) || return 0
    if [ ! -x "$prefix/bin/cargo" ]; then
        rustup target add "${missing[@]}" && return
        from_conda create "$prefix" "rust=$version"
    fi
    for target in "$@"; do
        [ -d "$prefix/lib/rustlib/$target" ] || from_conda install "$prefix" "rust=$version" "rust-std-$target=$version"
    done
    PATH=$prefix/bin:$PATH
}

# use_rust VERSION: that release.
use_rust() {
    local prefix=$tools/rust-$1
    if [ ! -x "$prefix/bin/cargo" ]; then
        rustup toolchain install --profile minimal "$1" && export RUSTUP_TOOLCHAIN=$1 && return
        from_conda create "$prefix" "rust=$1"
    fi
    PATH=$prefix/bin:$PATH
}

# from_conda create|install PREFIX PACKAGE...
from_conda() {
    echo "rustup cannot supply ${*:3}, so it comes from conda-forge, by micromamba" >&2
    micromamba "$1" -q -y -p "$2" -c conda-forge "${@:3}"
}
