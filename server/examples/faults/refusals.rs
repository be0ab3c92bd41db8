//! Folders that a server must refuse, saying why and changing nothing.

use std::path::Path;
use std::time::Duration;
use std::{fs, io};

use tokio::process::Command;
use tokio::time::timeout;

use crate::ensure;
use crate::pair::Pair;
use crate::support::{Fallible, Server, row};

const DATABASES: [&str; 3] = ["rookery.sqlite", "library.sqlite", "reviews.sqlite"];
/// Enough to finish a game, so that every database holds something.
const STEPS: usize = 50;
const PATIENCE: Duration = Duration::from_secs(30);

type Harm = fn(&mut Vec<u8>);

/// Each with what the server must say of the file. Bytes 60 to 63 are its format's number.
const HARMS: [(Harm, &str); 2] = [
    (|bytes| bytes.truncate(bytes.len() / 2), "is damaged"),
    (|bytes| bytes[60..64].copy_from_slice(&999_u32.to_be_bytes()), "was written by a newer"),
];

pub async fn run(binary: &str, data: &Path) -> Fallible<bool> {
    let server = Server::start(binary, data)?;
    let mut pair = Pair::sign_up(&server.address, 0).await?;
    pair.steps(STEPS).await?;
    expect_refusal(binary, data, "another Rookery server is using").await?;
    pair.steps(STEPS).await?;
    server.terminate()?;

    for name in DATABASES {
        let path = data.join(name);
        let whole = fs::read(&path)?;
        for (harm, complaint) in HARMS {
            let mut bytes = whole.clone();
            harm(&mut bytes);
            fs::write(&path, bytes)?;
            let (before, complaint) = (contents(data)?, format!("{name} {complaint}"));
            expect_refusal(binary, data, &complaint).await?;
            ensure(contents(data)? == before, || {
                format!("a database changed after {complaint:?}")
            })?;
        }
        fs::write(&path, whole)?;
    }

    let server = Server::start(binary, data)?;
    pair.recover_all(&server.address).await?;
    let measure = "A second server, and each database corrupt or of a newer version";
    Ok(row(measure, "each is refused by name", "data untouched", true))
}

fn contents(data: &Path) -> io::Result<Vec<Vec<u8>>> {
    DATABASES.iter().map(|name| fs::read(data.join(name))).collect()
}

async fn expect_refusal(binary: &str, data: &Path, complaint: &str) -> Fallible<()> {
    let mut command = Command::new(binary);
    command.args(["--listen", "127.0.0.1:0", "--data"]).arg(data).kill_on_drop(true);
    let ended = timeout(PATIENCE, command.output()).await;
    let output = ended.map_err(|_| format!("a server ran instead of saying {complaint:?}"))??;
    let said = String::from_utf8_lossy(&output.stderr);
    ensure(!output.status.success() && said.contains(complaint), || {
        format!("a server said {said:?} instead of {complaint:?}")
    })
}
