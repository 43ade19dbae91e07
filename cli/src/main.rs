//! The `mathlift` program.

fn main() -> std::process::ExitCode {
    mathlift::program::run()
}
