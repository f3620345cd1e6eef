fn main() -> std::process::ExitCode {
    pushpop::cli::run()
}
