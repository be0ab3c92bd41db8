//! A disk that really is full: a small tmpfs, in a mount namespace of this run's own.

use std::fs::{self, File};
use std::io::{self, ErrorKind};
use std::path::Path;
use std::process::Command;

use crate::audit::audit;
use crate::ensure;
use crate::importer::Importer;
use crate::pair::Pair;
use crate::support::{Fallible, Server, row};

/// The argument with which this program runs itself in the namespace.
pub const INSIDE: &str = "--on-small-disk";
const MOUNT: &str = r#"mount -t tmpfs -o size=16m tmpfs "$0" && exec "$@" "$0""#;
/// SQLite's log may have room for a few more commits.
const MAX_STEPS: usize = 1000;

pub fn run(binary: &str, folder: &Path) -> Fallible<bool> {
    let mut unshare = Command::new("unshare");
    unshare.args(["--map-root-user", "--mount", "sh", "-c", MOUNT]).arg(folder);
    let met = unshare.arg(std::env::current_exe()?).args([binary, INSIDE]).status()?.success();
    let result =
        if met { "each says so, and play goes on once there is room" } else { "see above" };
    Ok(row(
        "A full disk, for a move, an import, a backup and a restore",
        result,
        "nothing lost",
        met,
    ))
}

pub async fn fill(binary: &str, disk: &Path) -> Fallible<()> {
    let (data, filler, backup) = (disk.join("data"), disk.join("filler"), disk.join("early.zip"));
    let rookery = |command: &str, path: &Path| -> Fallible<()> {
        let output =
            Command::new(binary).arg(command).arg(path).arg("--data").arg(&data).output()?;
        ensure(output.status.success(), || String::from_utf8_lossy(&output.stderr).into_owned())
    };
    let server = Server::start(binary, &data)?;
    let mut pair = Pair::sign_up(&server.address, 0).await?;
    let mut importer = Importer::new(&server.address).await?;
    importer.import().await?;
    rookery("backup", &backup)?;
    pair.steps(5).await?;

    match io::copy(&mut io::repeat(1), &mut File::create(&filler)?) {
        Err(cause) if cause.kind() == ErrorKind::StorageFull => {}
        outcome => return Err(format!("the disk did not fill: {outcome:?}").into()),
    }
    expect_full("a move", pair.steps(MAX_STEPS).await)?;
    expect_full("an import", importer.import().await)?;
    expect_full("a backup", rookery("backup", disk))?;
    drop(server);
    expect_full("a restore", rookery("restore", &backup))?;

    fs::remove_file(filler)?;
    audit(&data)?;
    let server = Server::start(binary, &data)?;
    pair.recover(&server.address).await?;
    importer.recover(&server.address).await?;
    pair.steps(5).await
}

fn expect_full(what: &str, outcome: Fallible<()>) -> Fallible<()> {
    let said = outcome.err().map(|cause| cause.to_string()).unwrap_or_default();
    let is_clear = said.contains("disk is full") || said.contains("No space left");
    ensure(is_clear, || format!("{what} on a full disk said {said:?}"))
}
