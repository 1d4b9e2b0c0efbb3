//! Switches by which the benchmark `paths` times each fast path against the command without it.

/// Whether a fast path is used. In an ordinary build all are, and this costs nothing.
#[inline(always)]
pub fn is_on(name: &str) -> bool {
    !cfg!(path_switches)
        || std::env::var("KNIGHTMOVES_WITHOUT").unwrap_or_default().split(',').all(|off| off != name)
}
