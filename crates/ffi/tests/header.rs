//! The committed header is what cbindgen makes of the source, and the pkg-config file is as current.

use std::path::Path;

#[test]
fn the_header_has_not_drifted() {
    let folder = Path::new(env!("CARGO_MANIFEST_DIR"));
    let config = cbindgen::Config::from_file(folder.join("cbindgen.toml")).unwrap();
    let mut made = Vec::new();
    cbindgen::Builder::new()
        .with_config(config)
        .with_src(folder.join("src/lib.rs"))
        .generate()
        .unwrap()
        .write(&mut made);
    let made = String::from_utf8(made).unwrap();
    let path = folder.join("include/knightmoves.h");
    if std::env::var_os("UPDATE_HEADER").is_some() {
        std::fs::write(&path, &made).unwrap();
    }
    let committed = std::fs::read_to_string(path).unwrap();
    assert!(committed.lines().eq(made.lines()), "run: UPDATE_HEADER=1 cargo test -p knightmoves-ffi");
}

#[test]
fn the_pkg_config_file_has_the_version_of_the_crate() {
    let version = concat!("Version: ", env!("CARGO_PKG_VERSION"));
    assert!(include_str!("../knightmoves.pc").lines().any(|line| line == version));
}
