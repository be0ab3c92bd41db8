//! No binary may leave the checkout without its front end. A release build, or one with the
//! `embed` feature, carries `dist/`, and builds it first if it is missing. Other debug builds read
//! it from disk, so they compile without it.

use std::env;
use std::fs;
use std::path::{Path, PathBuf};
use std::process::Command;

const WASM: &str = "wasm32-unknown-unknown";
const LOG_LINES: usize = 40;

fn main() {
    println!("cargo::rerun-if-changed=build.rs");
    if let Err(advice) = provide_front_end() {
        advice.lines().for_each(|line| println!("cargo::error={line}"));
    }
}

fn provide_front_end() -> Result<(), String> {
    let is_debug = env::var("PROFILE").as_deref() != Ok("release");
    if is_debug && env::var_os("CARGO_FEATURE_EMBED").is_none() {
        // Cargo marks the checkouts that it makes for `install --git`, and deletes them in time.
        if Path::new("../.cargo-ok").exists() {
            let advice = "leave out --debug, or add --features embed";
            return Err(format!("a debug build does not carry the browser app: {advice}"));
        }
        return Ok(());
    }
    println!("cargo::rerun-if-changed=../dist");
    if Path::new("../dist/index.html.gz").exists() {
        return Ok(());
    }
    check_tools()?;
    run_trunk()
}

fn check_tools() -> Result<(), String> {
    let lock =
        fs::read_to_string("../Cargo.lock").map_err(|cause| format!("Cargo.lock: {cause}"))?;
    let locked = lock.lines().skip_while(|&line| line != r#"name = "wasm-bindgen""#).nth(1);
    let version = locked.and_then(|line| line.split('"').nth(1));
    let version = version.ok_or("Cargo.lock has no wasm-bindgen")?;
    let rustc = env::var("RUSTC").unwrap_or_else(|_| "rustc".to_owned());

    let mut missing = String::new();
    let libraries = output(&rustc, &["--print", "target-libdir", "--target", WASM]);
    if !libraries.is_some_and(|folder| Path::new(&folder).is_dir()) {
        missing += &format!("  Rust's WebAssembly target: rustup target add {WASM}\n");
    }
    if output("trunk", &["--version"]).is_none() {
        missing += "  Trunk: cargo install trunk --locked\n";
    }
    if output("wasm-bindgen", &["--version"]) != Some(format!("wasm-bindgen {version}")) {
        let install = format!("cargo install wasm-bindgen-cli --version {version}");
        missing += &format!("  wasm-bindgen {version}: {install}\n");
    }
    if output("wasm-split-cli", &["--help"]).is_none() {
        missing +=
            "  wasm-split-cli: cargo install wasm_split_cli_support --features build-binary\n";
    }
    if missing.is_empty() {
        return Ok(());
    }
    Err(format!(
        "the browser app cannot be built, because this is missing:\n{missing}\
         Install it and try again, or use `./run build` in a clone, which installs it for you."
    ))
}

fn output(program: &str, arguments: &[&str]) -> Option<String> {
    let output = Command::new(program).args(arguments).output().ok()?;
    output.status.success().then(|| String::from_utf8_lossy(&output.stdout).trim().to_owned())
}

fn run_trunk() -> Result<(), String> {
    // The cargo that runs this script holds the lock on its own folders.
    let target = PathBuf::from(env::var_os("OUT_DIR").ok_or("no OUT_DIR")?).join("front-end");
    let mut trunk = Command::new("trunk");
    trunk.args(["build", "--release", "--locked"]).current_dir("..");
    trunk.env("RUST_BACKTRACE", "0");
    trunk.env("CARGO_TARGET_DIR", &target).env("CARGO_BUILD_BUILD_DIR", &target);
    // The first two are the server's, and would hide the flags for WebAssembly. Trunk takes only
    // "true" or "false" for the last.
    for name in ["CARGO_ENCODED_RUSTFLAGS", "RUSTFLAGS", "RUSTC_WORKSPACE_WRAPPER", "NO_COLOR"] {
        trunk.env_remove(name);
    }
    let output = trunk.output().map_err(|cause| format!("Trunk could not be run: {cause}"))?;
    if output.status.success() {
        return Ok(());
    }
    // Cargo shows nothing of a build script's but its errors.
    let log = String::from_utf8_lossy(&[output.stderr, output.stdout].concat()).into_owned();
    let lines: Vec<_> = log.lines().collect();
    let last = lines[lines.len().saturating_sub(LOG_LINES)..].join("\n");
    Err(format!("Trunk could not build the browser app:\n{last}"))
}
