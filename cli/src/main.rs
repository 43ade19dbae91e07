//! The `mathlift` program.

/// Documents are many small strings, and the system's own allocator spends a third of the time on them.
#[global_allocator]
static ALLOCATOR: mimalloc::MiMalloc = mimalloc::MiMalloc;

fn main() -> std::process::ExitCode {
    mathlift::program::run()
}
