fn main() -> std::process::ExitCode {
    sensedrift::cli::run(std::env::args_os()).into()
}
