//! Reading a source on every core while keeping its games in order.
//!
//! One thread unpacks and splits. It deals chunks to the workers in turn, and the caller takes
//! their results in the same turn. The channels are bounded, and so is memory.

use std::io::{self, ErrorKind};
use std::iter::Cycle;
use std::sync::mpsc::{Receiver, SyncSender, sync_channel};
use std::{mem, panic, slice, thread};

use app::library::{GameProblem, GameWarning};
use rules::pgn::{PgnGame, PositionHash, RawGame, Splitter};

use super::unpack::{Sink, unpack};
use super::{Progress, Source, Unpacked};
use crate::Result;

/// More than a batch of games, so that the workers go on while the caller stores the last one.
const CHUNKS_AHEAD: usize = 144;
/// Keeps a worker busy while the reader waits for a core.
const CHUNKS_WAITING: usize = 8;
/// One writer cannot keep up with more.
const MAX_WORKERS: usize = 4;

struct Chunk {
    file: String,
    games: Vec<RawGame>,
}

pub enum Reading<T> {
    Game(T, Vec<GameWarning>),
    Broken(Box<GameProblem>),
}

/// Gives `consume` every game of the source, after a worker has converted it with the function
/// that `converter` made for that worker.
pub fn read_games<T: Send, C: FnMut(&PgnGame) -> T>(
    source: Source,
    progress: &Progress,
    converter: impl Fn() -> C + Sync,
    consume: impl FnMut(Reading<T>) -> Result<()>,
) -> Result<Unpacked> {
    let converter = || {
        let mut convert = converter();
        move |game: &PgnGame, _: Vec<u64>| convert(game)
    };
    read_hashing(source, progress, None, converter, consume)
}

/// Like [`read_games`], with the hashes of [`RawGame::parse_hashing`].
pub fn read_hashing<T: Send, C: FnMut(&PgnGame, Vec<u64>) -> T>(
    source: Source,
    progress: &Progress,
    hash: Option<PositionHash>,
    converter: impl Fn() -> C + Sync,
    mut consume: impl FnMut(Reading<T>) -> Result<()>,
) -> Result<Unpacked> {
    let workers = thread::available_parallelism().map_or(1, |cores| cores.get().min(MAX_WORKERS));
    thread::scope(|scope| {
        let start_worker = |_| {
            let (chunks, inbox) = sync_channel(CHUNKS_WAITING);
            let (outbox, results) = sync_channel(CHUNKS_AHEAD / workers);
            let converter = &converter;
            scope.spawn(move || work(&inbox, &outbox, hash, converter()));
            (chunks, results)
        };
        let (chunks, results): (Vec<_>, Vec<_>) = (0..workers).map(start_worker).unzip();
        let reader = scope.spawn(move || {
            let (turns, splitter) = (chunks.iter().cycle(), Splitter::new());
            unpack(source, progress, &mut Dealer { turns, splitter, has_games: false })
        });

        let in_order = results.iter().cycle().map_while(|worker| worker.recv().ok()).flatten();
        for reading in in_order.take_while(|_| !progress.is_cancelled()) {
            progress.update(|state| match reading {
                Reading::Game(..) => state.games += 1,
                Reading::Broken(_) => state.errors += 1,
            });
            consume(reading)?;
        }
        // Closing the channels stops the other threads if they are not done.
        drop(results);
        Ok(reader.join().unwrap_or_else(|panic| panic::resume_unwind(panic)))
    })
}

/// Cuts the texts into games, and hands them to the workers in turn.
struct Dealer<'a> {
    turns: Cycle<slice::Iter<'a, SyncSender<Chunk>>>,
    splitter: Splitter,
    has_games: bool,
}

impl Dealer<'_> {
    fn deal(&mut self, file: &str, games: Vec<RawGame>) -> io::Result<()> {
        self.has_games |= !games.is_empty();
        let chunk = Chunk { file: file.into(), games };
        let sent = self.turns.next().and_then(|worker| worker.send(chunk).ok());
        sent.ok_or(ErrorKind::BrokenPipe.into())
    }
}

impl Sink for Dealer<'_> {
    fn feed(&mut self, file: &str, text: &str) -> io::Result<()> {
        let games = self.splitter.feed(text);
        self.deal(file, games)
    }

    fn end(&mut self, file: &str, is_whole: bool, needs_game: bool) -> io::Result<bool> {
        let mut last = mem::take(&mut self.splitter).finish();
        // Where the text broke off, its last game would pass for a shorter one.
        last.pop_if(|game| !is_whole && !game.has_ending() || !needs_game && game.is_no_game());
        self.deal(file, last)?;
        Ok(mem::take(&mut self.has_games))
    }
}

/// Lets the writer go first. It is the one stage that cannot be shared out, so whatever it falls
/// behind is added to the end. Only Linux has a priority for each thread.
fn give_way() {
    #[cfg(target_os = "linux")]
    rustix::process::nice(5).ok();
}

fn work<T>(
    inbox: &Receiver<Chunk>,
    outbox: &SyncSender<Vec<Reading<T>>>,
    hash: Option<PositionHash>,
    mut convert: impl FnMut(&PgnGame, Vec<u64>) -> T,
) {
    give_way();
    for Chunk { file, games } in inbox {
        let readings = games.iter().map(|raw| match raw.parse_hashing(hash) {
            Ok((mut game, hashes)) => {
                let (file, warnings) = (&*file, mem::take(&mut game.warnings).into_iter());
                let place =
                    |warning| GameWarning { file: file.into(), game: raw.number(), warning };
                Reading::Game(convert(&game, hashes), warnings.map(place).collect())
            }
            Err(mut error) => {
                let legal_part = error.legal_part.take().map(|game| game.to_pgn());
                Reading::Broken(Box::new(GameProblem { file: file.clone(), error, legal_part }))
            }
        });
        if outbox.send(readings.collect()).is_err() {
            return;
        }
    }
}
