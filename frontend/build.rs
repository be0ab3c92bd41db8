//! The splitter follows the linker's relocations, to find the code that only one download needs.
//!
//! Function names are a quarter of a download, so a release leaves them out. Cargo's own `strip`
//! would also drop the feature section, which wasm-bindgen reads.

fn main() {
    println!("cargo::rerun-if-changed=build.rs");
    let is = |name, value| std::env::var(name).as_deref() == Ok(value);
    if is("CARGO_CFG_TARGET_ARCH", "wasm32") {
        println!("cargo::rustc-link-arg-bins=--emit-relocs");
        if is("PROFILE", "release") {
            println!("cargo::rustc-link-arg-bins=--strip-all");
            println!("cargo::rustc-link-arg-bins=--keep-section=target_features");
        }
    }
}
