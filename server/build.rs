//! A release binary must carry the front end, and must be rebuilt when that changes. Debug builds
//! read `dist/` from disk, so they compile without it.

use std::path::Path;

fn main() {
    println!("cargo::rerun-if-changed=build.rs");
    if std::env::var("PROFILE").as_deref() == Ok("release") {
        println!("cargo::rerun-if-changed=../dist");
        if !Path::new("../dist/index.html.gz").exists() {
            println!("cargo::error=the front end is not built: use `./run build`");
        }
    }
}
