//! Gives the shared library its SONAME, on the systems that have such a thing.

use std::env;

/// The number changes only if programs that are already linked would break.
const SONAME: &str = "libknightmoves.so.0";
const ELF_SYSTEMS: [&str; 5] = ["linux", "freebsd", "netbsd", "openbsd", "dragonfly"];

fn main() {
    println!("cargo::rerun-if-changed=build.rs");
    if env::var("CARGO_CFG_TARGET_OS").is_ok_and(|system| ELF_SYSTEMS.contains(&system.as_str())) {
        println!("cargo::rustc-cdylib-link-arg=-Wl,-soname,{SONAME}");
        #[cfg(unix)]
        link_beside_the_library();
    }
}

/// A program asks the loader for the SONAME, and Cargo makes no file of that name. This link lets one run
/// straight from `target/release`.
#[cfg(unix)]
fn link_beside_the_library() {
    let out = std::path::PathBuf::from(env::var_os("OUT_DIR").expect("Cargo sets it"));
    let scripts = out.ancestors().find(|folder| folder.ends_with("build"));
    if let Some(profile) = scripts.and_then(|folder| folder.parent()) {
        // It is there already after the first build, and an installed library does not need it.
        let _ = std::os::unix::fs::symlink("libknightmoves.so", profile.join(SONAME));
    }
}
