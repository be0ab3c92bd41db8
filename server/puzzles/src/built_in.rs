//! The puzzles that every club has. The example `generate` writes them. People's results name a
//! puzzle by its line, so the file may only grow.

use std::sync::LazyLock;

use app::training::{Origin, Puzzle, PuzzleId};

use crate::rows::Columns;

const FILE: &str = include_str!("built_in.csv");

static ALL: LazyLock<Vec<Puzzle>> = LazyLock::new(|| {
    let mut lines = FILE.lines();
    let columns = lines.next().and_then(Columns::of_header).expect("it has a header");
    let puzzle = |(number, line)| {
        columns.read(line).expect("a test reads them all").puzzle(PuzzleId(Origin::Rookery, number))
    };
    (0..).zip(lines).map(puzzle).collect()
});

/// Each is at the place of its number.
pub fn all() -> &'static [Puzzle] {
    &ALL
}
