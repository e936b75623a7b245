fn main() -> std::process::ExitCode {
    skyholm::run()
}
