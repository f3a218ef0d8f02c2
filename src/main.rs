fn main() -> std::process::ExitCode {
    stackcast::run(std::env::args_os())
}
