use std::io::{self, Read, Write};
use std::ops::Deref;
use std::os::fd::AsRawFd;
use std::thread;

use app::PersonId;
use app::library::{Filter, ImportReport, Owner, Scope, Selection};
use fastrand::Rng;
use rookery_library::{Library, Progress, Source};
use rules::pgn::{self, PgnGame};
use rules::tree::{MoveTree, NodeId};
use rules::{GameResult, Position, Rules, Variant};
use tempfile::{NamedTempFile, TempDir};

pub const ANN: Owner = Owner::Person(PersonId(1));
pub const BOB: Owner = Owner::Person(PersonId(2));

pub const PLAYERS: [&str; 7] = ["Tal", "Talbot", "Réti", "reti", "Euwe", "Anand", "?"];

/// A library in a folder of its own.
pub struct Club {
    library: Library,
    pub folder: TempDir,
}

impl Deref for Club {
    type Target = Library;

    fn deref(&self) -> &Library {
        &self.library
    }
}

impl Club {
    pub fn new() -> Self {
        let folder = tempfile::tempdir().unwrap();
        Self { library: Library::open(&folder).unwrap(), folder }
    }

    pub fn with_floor(bytes: u64) -> Self {
        let Self { library, folder } = Self::new();
        Self { library: library.with_floor(bytes), folder }
    }

    pub fn add(&self, owner: Owner, collection: &str, file: impl AsRef<[u8]>) -> ImportReport {
        with_file(file, |source| self.import(source, owner, collection, &Progress::default()))
            .unwrap()
    }

    pub fn text(&self, selection: impl Into<Selection>) -> String {
        let mut out = Vec::new();
        self.export(&selection.into().into(), &mut out).unwrap();
        String::from_utf8(out).unwrap()
    }

    /// How many games are listed, exported, and counted at the start position.
    pub fn sizes(&self) -> (u32, usize, u32) {
        let listed = self.page(&Filter::default()).unwrap().total;
        let exported = read(&self.text(Filter::default())).len();
        let explored = self.explore(&Position::default(), &Scope::default()).unwrap();
        (listed, exported, explored.tally.games)
    }
}

/// Gives `read` a file called `games.pgn`.
pub fn with_file<T>(content: impl AsRef<[u8]>, read: impl FnOnce(Source) -> T) -> T {
    let mut file = NamedTempFile::new().unwrap();
    file.write_all(content.as_ref()).unwrap();
    read(Source::file(&file).named("games.pgn"))
}

/// Gives `read` a pipe, as the shell's `<(…)` does.
pub fn with_pipe<T>(mut content: impl Read + Send, read: impl FnOnce(Source) -> T) -> T {
    thread::scope(|scope| {
        let (reader, mut writer) = io::pipe().unwrap();
        scope.spawn(move || io::copy(&mut content, &mut writer));
        read(Source::file(format!("/dev/fd/{}", reader.as_raw_fd())))
    })
}

/// A file of `data/more`.
pub fn sample(name: &str) -> Vec<u8> {
    std::fs::read(format!("tests/data/more/{name}.pgn")).unwrap()
}

/// The collection that an import went to.
pub fn within(report: &ImportReport) -> Filter {
    Filter { collection: report.collection, ..Filter::default() }
}

pub fn read(text: &str) -> Vec<PgnGame> {
    pgn::read(text).map(Result::unwrap).collect()
}

pub fn write(games: &[PgnGame]) -> String {
    games.iter().map(PgnGame::to_pgn).collect()
}

pub fn game(white: &str, movetext: &str) -> String {
    format!("[Event \"Open\"]\n[White \"{white}\"]\n[Black \"Black\"]\n\n{movetext}\n\n")
}

/// Short games that differ in their White player.
pub fn numbered(numbers: std::ops::Range<u32>) -> String {
    numbers.map(|number| game(&format!("Player {number}"), "1. e4 e5 2. Nf3 1-0")).collect()
}

/// A game of any variant that often shares, transposes into and repeats positions. Its Round is
/// `number`, which no other game has.
pub fn random_game(rng: &mut Rng, number: usize) -> PgnGame {
    let set_up = |fen, variant| Position::from_fen(fen, variant).unwrap();
    let mut position = match rng.u8(..10) {
        0 => Position::initial(Variant::Crazyhouse),
        1 => set_up("rk4r1/pppppppp/8/8/8/8/PPPPPPPP/RK4R1 w GAga - 0 1", Variant::Chess960),
        2 => set_up("r3k3/1P6/8/8/1p6/8/P7/4K2R w Kq - 3 40", Variant::Standard),
        3 => set_up("7k/8/8/8/8/8/8/KN6 b - - 0 1", Variant::Standard),
        4 => set_up("4k3/1P6/8/8/8/8/8/4K3[Nq] w - - 0 1", Variant::Crazyhouse),
        _ => Position::default(),
    };
    let (mut tree, mut last) = (MoveTree::new(position.clone()), NodeId::ROOT);
    for _ in 0..rng.usize(..30) {
        let legal = position.legal_moves();
        let played = match rng.u8(..20) {
            _ if legal.is_empty() => break,
            0 if !position.is_check() => None,
            1..4 => rng.choice(legal),
            _ => rng.choice(&legal[legal.len().saturating_sub(3)..]).copied(),
        };
        position.advance(played);
        last = tree.append(last, played);
    }

    let mut pick = |values: &[&str]| values[rng.usize(..values.len())].to_owned();
    let tags = [
        ("Event", pick(&["Zürich Masters", "Hastings", "Tal Memorial", "?"])),
        ("Site", pick(&["Riga", "Hastings"])),
        ("Date", pick(&["1953.09.01", "1953.??.??", "1960.03.15", "2024.12.31", "????.??.??"])),
        ("Round", number.to_string()),
        ("White", pick(&PLAYERS)),
        ("Black", format!("{} {number}", pick(&PLAYERS[..6]))),
        ("WhiteElo", pick(&["", "1500", "2200", "2851"])),
        ("BlackElo", pick(&["?", "1700", "2600"])),
    ];
    use GameResult::{BlackWins, Draw, Unknown, WhiteWins};
    let result = [WhiteWins, BlackWins, Draw, Unknown][rng.usize(..4)];
    PgnGame::new(tags.into_iter().collect(), tree, result)
}

/// Imports the games in many files of uneven size, so that the index has segments to merge.
pub fn add_in_pieces(club: &Club, rng: &mut Rng, owner: Owner, mut games: &[PgnGame]) -> Filter {
    let mut filter = Filter::default();
    while let Some(piece) = games.split_off(..rng.usize(1..40).min(games.len()))
        && !piece.is_empty()
    {
        let report = club.add(owner, "Games", write(piece));
        assert_eq!((report.imported, &report.errors), (piece.len() as u64, &vec![]));
        filter = within(&report);
    }
    filter
}
