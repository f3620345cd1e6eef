fn main() {
    // Both folders are embedded by a macro, which cargo cannot see into.
    println!("cargo::rerun-if-changed=assets");
    println!("cargo::rerun-if-changed=levels");
}
