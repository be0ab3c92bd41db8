//! Someone who uploads one new file after another into the same collection.

use std::time::{Duration, Instant};

use serde_json::json;

use crate::ensure;
use crate::support::{Browser, Fallible, random_moves};

const GAMES_PER_FILE: u64 = 200;
const PLIES: usize = 30;

pub struct Importer {
    browser: Browser,
    /// The moves of every file's games. The players' names make them new each time.
    movetexts: Vec<String>,
    /// Files whose report has come.
    pub files: u64,
    pub is_under_way: bool,
    /// How long the last file took.
    pub took: Duration,
}

impl Importer {
    pub async fn new(address: &str) -> Fallible<Self> {
        let movetexts =
            (0..GAMES_PER_FILE).map(|seed| random_moves(seed, PLIES).join(" ")).collect();
        let browser = Browser::open(address).await?;
        Ok(Self { browser, movetexts, files: 0, is_under_way: false, took: Duration::ZERO })
    }

    pub const fn games(&self) -> u64 {
        self.files * GAMES_PER_FILE
    }

    /// Sends the next file, or again the one that was cut short.
    pub async fn import(&mut self) -> Fallible<()> {
        let tags = format!("[White \"Player {}\"]\n[Black \"Club\"]\n\n", self.files);
        let pgn: String =
            self.movetexts.iter().map(|moves| format!("{tags}{moves} *\n\n")).collect();
        let began = Instant::now();
        self.is_under_way = true;
        let id = self.browser.call("library/import?file=a.pgn&collection=Trial", &pgn).await?;
        let report =
            self.browser.call("library/import-report", &json!({"import": id}).to_string()).await?;
        ensure(report["stopped"] != "disk_nearly_full", || "the disk is full".to_owned())?;
        let read = ["imported", "duplicates"].iter().filter_map(|kind| report[kind].as_u64());
        ensure(read.sum::<u64>() == GAMES_PER_FILE, || format!("an import fell short: {report}"))?;
        (self.files, self.is_under_way, self.took) = (self.files + 1, false, began.elapsed());
        Ok(())
    }

    /// Repeats an import that was cut short, after which every game must be there exactly once.
    pub async fn recover(&mut self, address: &str) -> Fallible<()> {
        self.browser.reconnect(address).await?;
        if self.is_under_way {
            self.import().await?;
        }
        let shelves = self.browser.call("library/collections", "{}").await?;
        let mut collections =
            shelves.as_array().into_iter().flatten().map(|one| &one["collection"]);
        let ours = collections.find(|one| one["kind"]["named"] == "Trial");
        let found = ours.and_then(|one| one["games"].as_u64()).unwrap_or(0);
        ensure(found == self.games(), || format!("{found} of {} imported games", self.games()))
    }
}
