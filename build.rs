fn main() {
    // Both folders are embedded by a macro, which cargo cannot see into.
    println!("cargo::rerun-if-changed=assets");
    println!("cargo::rerun-if-changed=levels");

    // The solver keeps bit boards on the stack. Windows gives it 1 MiB where others give 8.
    match std::env::var("TARGET").unwrap_or_default() {
        target if target.ends_with("windows-msvc") => {
            println!("cargo::rustc-link-arg-bins=/STACK:8388608");
        }
        target if target.contains("windows") => {
            println!("cargo::rustc-link-arg-bins=-Wl,--stack,8388608");
        }
        _ => {}
    }
}
