//! The `knightmoves` command.

fn main() -> std::process::ExitCode {
    knightmoves_cli::main()
}
