//! Searches by material and pattern, and renaming, at a million games.

use std::process::Command;
use std::time::Instant;

use app::library::{Filter, NameKind, Owner, Renaming, Selection};
use rookery_library::Library;

use crate::{Bench, COPIES, Result, TRIES};

/// A kind of man as Scid names it, and the least and most of them.
type Men = (&'static str, &'static str);

/// Our text, whether either colour will do, and the men that Scid is to allow. It allows no others.
const MATERIALS: [(&str, bool, &[Men]); 4] = [
    ("KRP v KR", false, &[("wr", "1 1"), ("wp", "1 1"), ("br", "1 1")]),
    ("KRP* v KRP*", false, &[("wr", "1 1"), ("wp", "0 8"), ("br", "1 1"), ("bp", "0 8")]),
    ("KBP3-5 v KNP3-5", true, &[("wb", "1 1"), ("wp", "3 5"), ("bn", "1 1"), ("bp", "3 5")]),
    (
        "KQRRBNP* v KQRRBNP*",
        false,
        &[
            ("wq", "1 1"),
            ("wr", "2 2"),
            ("wb", "1 1"),
            ("wn", "1 1"),
            ("wp", "0 8"),
            ("bq", "1 1"),
            ("br", "2 2"),
            ("bb", "1 1"),
            ("bn", "1 1"),
            ("bp", "0 8"),
        ],
    ),
];

/// The last is in no game, so every game is replayed to its end.
const PATTERNS: [(&str, &str); 4] = [
    ("a knight on d5 against a pawn on d6", "pattern=8/8/3p4/3N4/8/8/8/8"),
    ("the Carlsbad pawns", "pawns=8/pp3ppp/2p5/3p4/3P4/4P3/PP3PPP/8"),
    ("opposite bishops", "opposite_bishops=1"),
    ("four knights in the corners", "pattern=N6N/8/8/8/8/8/8/n6n"),
];

const RENAMED_GAMES: u32 = 5000;

impl Bench {
    pub fn material(&mut self) -> Result<()> {
        let theirs = self.scid_material()?;
        for ((material, either_color, _), theirs) in MATERIALS.into_iter().zip(theirs.chunks(TRIES))
        {
            let filter = Filter { material: material.into(), either_color, ..Filter::default() };
            let ([best, ..], page) = self.time_first_calls(|library| library.page(&filter))?;
            let scid = theirs.iter().map(|&(ms, _)| ms).fold(f64::MAX, f64::min);
            let ours = format!("{best:.1} ms for {} games, {:.0}× faster", page.total, scid / best);
            let target = format!("100 ms, and 10× Scid's {scid:.0} ms for {} games", theirs[0].1);
            self.row(
                &format!("Search for `{material}`"),
                &ours,
                &target,
                best < 100.0 && scid / best >= 10.0,
            );
        }
        Ok(())
    }

    /// Milliseconds and games, for each try of each search.
    fn scid_material(&self) -> Result<Vec<(f64, u32)>> {
        let options = MATERIALS.map(|(_, either_color, allowed)| {
            let range = |men| {
                allowed.iter().find(|(kind, _)| *kind == men).map_or("0 0", |(_, range)| range)
            };
            let men = ["wq", "wr", "wb", "wn", "wp", "bq", "br", "bb", "bn", "bp"];
            let ranges = men.map(|men| format!("-{men} {{{}}}", range(men))).join(" ");
            format!(
                "{ranges} -wm {{0 4}} -bm {{0 4}} -length 1 -range {{1 999}} -flip {}",
                u8::from(either_color)
            )
        });
        let folder = tempfile::tempdir_in(&self.work)?;
        let run = Command::new("xvfb-run")
            .args([
                "-a",
                "tkscid",
                concat!(env!("CARGO_MANIFEST_DIR"), "/examples/bench/material.tcl"),
            ])
            .args([folder.path().join("games"), self.pgn(COPIES)?])
            .args(options.iter().flat_map(|search| [search; TRIES]))
            .env("PATH", std::env::var("PATH")? + ":/usr/games")
            .output()?;
        if !run.status.success() {
            return Err(format!("Scid failed: {}", String::from_utf8_lossy(&run.stderr)).into());
        }
        let read = |line: &str| {
            let (ms, games) = line.split_once(' ').ok_or("not two numbers")?;
            Ok((ms.parse()?, games.parse()?))
        };
        String::from_utf8(run.stdout)?.lines().map(read).collect()
    }

    /// Each time is the median of three.
    pub fn patterns(&mut self) -> Result<()> {
        for (name, query) in PATTERNS {
            let filter = Filter::from_pairs(query.split_once('='));
            let ([_, ms, _], page) = self.time_first_calls(|library| library.page(&filter))?;
            let ours = format!("{ms:.0} ms for {} games", page.total);
            self.row(&format!("Search for {name}"), &ours, "1 s", ms < 1000.0);
        }
        Ok(())
    }

    /// Merges the busiest players of a name into one, whose games then lie all over the library, and
    /// times renaming that one.
    pub fn rename(&mut self) -> Result<()> {
        let library = Library::open(self.large_library())?;
        let renaming = |from: Vec<String>, to: &str| Renaming {
            selection: Selection::from(Filter::default()),
            kind: NameKind::Player,
            from,
            to: to.into(),
        };
        let (mut names, mut games) = (Vec::new(), 0);
        for found in library.suggest(NameKind::Player, "karpov")? {
            if games < RENAMED_GAMES {
                games += library
                    .page(&Filter { player: Filter::exactly(&found.name), ..Filter::default() })?
                    .total;
                names.push(found.name);
            }
        }
        let merged = library.rename(Owner::Club, &renaming(names, "Bench, One"))?;
        let start = Instant::now();
        let renamed = library.rename(Owner::Club, &renaming(vec![merged.name], "Bench, Other"))?;
        let ms = start.elapsed().as_secs_f64() * 1e3;
        library.undo_rename(Owner::Club, renamed.undo)?;
        library.undo_rename(Owner::Club, merged.undo)?;
        let measure = format!("Rename a player with {} games", renamed.games);
        self.row(
            &measure,
            &format!("{ms:.0} ms"),
            "1 s for 5,000",
            ms < 1000.0 && renamed.games >= RENAMED_GAMES,
        );
        Ok(())
    }
}
