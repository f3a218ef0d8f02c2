//! Stackcast for a double click. On Windows it opens no console.

#![windows_subsystem = "windows"]

fn main() -> std::process::ExitCode {
    stackcast::run_app(std::env::args_os())
}
