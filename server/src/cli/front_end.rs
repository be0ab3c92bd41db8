//! Whether this binary has the browser app to serve.

/// Where the app comes from, or else why there is none.
#[cfg(any(feature = "embed", not(debug_assertions)))]
pub fn describe() -> Result<String, String> {
    Ok(concat!("built into Rookery ", env!("CARGO_PKG_VERSION")).to_owned())
}

/// Where the app comes from, or else why there is none.
#[cfg(not(any(feature = "embed", not(debug_assertions))))]
pub fn describe() -> Result<String, String> {
    let dist = std::path::Path::new(env!("CARGO_MANIFEST_DIR")).with_file_name("dist");
    let source = format!("this debug build reads it from {}", dist.display());
    if dist.join("index.html.gz").exists() {
        Ok(source)
    } else {
        Err(format!("{source}, where there is none: use `./run build`"))
    }
}
