fn main() -> std::process::ExitCode {
    sensedrift::run(std::env::args_os()).into()
}
