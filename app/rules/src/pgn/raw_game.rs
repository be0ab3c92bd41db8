use super::error::{Doubts, Fault};
use super::lexer::{Kind, Lexer};
use super::readings::{self, Outcome};
use super::wrapping::Wrapping;
use super::{Cause, Doubt, MAX_GAME_BYTES, PgnError, PgnGame, PositionHash, Warning};
use super::{epd, header, result};
use crate::{GameResult, Rules};

/// No text grows by more than this when it is exported, with its numbers and spaces put in.
const MAX_GROWTH: usize = 32;

/// The text of exactly one game, not yet understood.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct RawGame {
    pub(super) number: u64,
    pub(super) first_line: u64,
    pub(super) text: String,
    pub(super) wrapping: Wrapping,
    /// Set when the splitter already knows the answer, and then `text` is only an excerpt.
    pub(super) refusal: Option<Cause>,
    pub(super) ends_file: bool,
}

impl RawGame {
    pub(super) fn alone(text: &str) -> Self {
        let (text, wrapping) = (text.to_owned(), Wrapping::default());
        Self { number: 1, first_line: 1, text, wrapping, refusal: None, ends_file: false }
    }

    /// The game's place in its file, from 1.
    pub const fn number(&self) -> u64 {
        self.number
    }

    /// The line that the game starts on, from 1.
    pub const fn first_line(&self) -> u64 {
        self.first_line
    }

    /// Whether this stands for a whole text that has no game in it.
    pub fn is_no_game(&self) -> bool {
        self.refusal == Some(Cause::NoGame)
    }

    /// Whether its text runs to a result, and so cannot have been cut short.
    pub fn has_ending(&self) -> bool {
        result::ends(self.text.as_bytes()) || self.text.ends_with("\n*")
    }

    /// Reads the tags and replays every move.
    pub fn parse(&self) -> Result<PgnGame, PgnError> {
        self.parse_hashing(None).map(|(game, _)| game)
    }

    /// Also hashes each position of the main line, the start included, which spares an index a
    /// second replay. A bughouse match gives no hashes.
    pub fn parse_hashing(
        &self,
        hash: Option<PositionHash>,
    ) -> Result<(PgnGame, Vec<u64>), PgnError> {
        self.read(hash, |text, game| {
            header::check_tags(&game.tags)
                .map_err(|(name, cause)| Fault::new(text.find(name).unwrap_or(0), name, cause))?;
            // Whatever is taken in must be taken in again once it has been exported.
            let outgrows =
                text.len() > MAX_GAME_BYTES / MAX_GROWTH && game.to_pgn().len() > MAX_GAME_BYTES;
            if outgrows { Err(Fault::new(0, text, Cause::TooLarge)) } else { Ok(()) }
        })
    }

    pub(super) fn read(
        &self,
        hash: Option<PositionHash>,
        admit: fn(&str, &PgnGame) -> Result<(), Fault>,
    ) -> Result<(PgnGame, Vec<u64>), PgnError> {
        let text = self.wrapping.undo(&self.text);
        let line = |at: usize| self.first_line + count_lines(&text.as_bytes()[..at]);
        let error = |Fault { at, token, cause }, legal_part| PgnError {
            game: self.number,
            line: line(at),
            token,
            cause,
            legal_part,
        };
        let outcome = match (&self.refusal, epd::read(&text)) {
            (Some(cause), _) => Err(Fault::new(0, &text, cause.clone())),
            (None, Some(position)) => position.map(|game| Outcome {
                hashes: hash.iter().map(|hash| hash(game.tree.start())).collect(),
                game,
                doubts: Doubts::default(),
                fault: None,
            }),
            (None, None) => readings::read(&text, hash).map(|mut outcome| {
                if self.ends_file && outcome.fault.is_none() {
                    judge_ending(&text, &mut outcome);
                }
                outcome
            }),
        };
        let admitted = outcome.and_then(|outcome| admit(&text, &outcome.game).map(|()| outcome));
        let Outcome { mut game, hashes, doubts, fault } =
            admitted.map_err(|fault| error(fault, None))?;
        let warnings = doubts.0.into_iter();
        game.warnings =
            warnings.map(|(at, token, doubt)| Warning { line: line(at), token, doubt }).collect();
        match fault {
            None => Ok((game, hashes)),
            Some(fault) => Err(error(fault, Some(Box::new(game)))),
        }
    }
}

/// A file's last game may be all that arrived of a longer one.
fn judge_ending(text: &str, Outcome { game, doubts, fault, .. }: &mut Outcome) {
    let tokens = || Lexer::new(text.as_bytes());
    let Some(last) = tokens().last() else { return };
    let is_over = game.tree.position_at(game.tree.end()).is_game_over();
    if is_over || tokens().any(|token| matches!(token.kind, Kind::Result(_))) {
        return;
    }
    let (word, has_result) = (&text[last.start..], game.result != GameResult::Unknown);
    match last.kind {
        Kind::Number { .. } if has_result => {
            game.result = GameResult::Unknown;
            *fault = Some(Fault::new(last.start, word, Cause::CutOff));
        }
        Kind::Number { .. } => doubts.add(last.start, word, Doubt::NoEnding),
        Kind::Tag if !word.trim_end().ends_with(']') => {
            *fault = Some(Fault::new(last.start, word, Cause::CutOff));
        }
        Kind::Tag if game.tags.get("FEN").is_none() => {
            doubts.add(last.start, word, Doubt::NoEnding)
        }
        _ if has_result => doubts.add(last.start, word, Doubt::NoEnding),
        _ => {}
    }
}

pub(super) fn count_lines(bytes: &[u8]) -> u64 {
    memchr::memchr_iter(b'\n', bytes).count() as u64
}
