//! The `bitpack` program.

#![forbid(unsafe_code)]

fn main() -> std::process::ExitCode {
    bitpack_cli::run()
}
