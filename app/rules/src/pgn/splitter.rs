use super::error::{Fault, excerpt};
use super::lexer::LOOKAHEAD;
use super::stream::Stream;
use super::wrapping::Wrapping;
use super::{
    Cause, MAX_GAME_BYTES, PgnError, PgnGame, PositionHash, Warning, boundary, charset, readings,
};

/// A decision is final once this much text follows it: looks ahead nest, but only a few deep.
const MARGIN: usize = 8 * LOOKAHEAD;
/// The most text that one search sees.
const WINDOW: usize = MAX_GAME_BYTES + 2 * MARGIN;

/// The text of exactly one game, not yet understood.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct RawGame {
    number: u64,
    first_line: u64,
    bytes: Vec<u8>,
    wrapping: Wrapping,
    /// Set when the splitter already knows the answer, and then `bytes` is only an excerpt.
    refusal: Option<Cause>,
}

impl RawGame {
    /// The game's place in its file, from 1.
    pub const fn number(&self) -> u64 {
        self.number
    }

    /// The line that the game starts on, from 1.
    pub const fn first_line(&self) -> u64 {
        self.first_line
    }

    /// The game as it was written, but never in UTF-16 and with `\n` for each line end.
    pub fn bytes(&self) -> &[u8] {
        &self.bytes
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
        let text = self.wrapping.undo(&self.bytes);
        let line = |at: usize| self.first_line + count_lines(&text.as_bytes()[..at]);
        let error = |Fault { at, token, cause }, legal_part| PgnError {
            game: self.number,
            line: line(at),
            token,
            cause,
            legal_part,
        };
        if let Some(cause) = &self.refusal {
            return Err(error(Fault::new(0, &text, cause.clone()), None));
        }
        let readings::Outcome { mut game, hashes, doubts, fault } =
            readings::read(&text, hash).map_err(|fault| error(fault, None))?;
        let warnings = doubts.0.into_iter();
        game.warnings =
            warnings.map(|(at, token, doubt)| Warning { line: line(at), token, doubt }).collect();
        match fault {
            None => Ok((game, hashes)),
            Some(fault) => Err(error(fault, Some(Box::new(game)))),
        }
    }
}

/// Cuts a stream into games, in memory bounded by [`MAX_GAME_BYTES`] and the chunks' size.
///
/// The games do not depend on how the stream is divided into chunks.
#[derive(Debug, Default)]
pub struct Splitter {
    stream: Stream,
    buffer: Vec<u8>,
    /// Where the text that is not yet given out starts in `buffer`.
    at: usize,
    lines_before: u64,
    games: u64,
    /// A search that ran out of text is repeated only with twice as much, to stay linear.
    retry_at: usize,
    in_oversized_game: bool,
    /// Whether the last game had tags.
    after_tags: bool,
    quoted_printable: bool,
    /// The first text that was skipped and its line, to report if there is no game at all.
    skipped: Option<(u64, String)>,
}

impl Splitter {
    pub fn new() -> Self {
        Self::default()
    }

    /// Takes the next bytes, and gives the games that are now known to be complete.
    #[must_use]
    pub fn feed(&mut self, chunk: &[u8]) -> Vec<RawGame> {
        let mut games = Vec::new();
        for part in chunk.chunks(1 << 20) {
            self.stream.convert(part, false, &mut self.buffer);
            if self.buffer.len() >= self.retry_at {
                self.cut(false, &mut games);
            }
        }
        games
    }

    /// Gives the last games. Text with no game in it at all gives one that fails with
    /// [`Cause::NoGame`].
    #[must_use]
    pub fn finish(mut self) -> Vec<RawGame> {
        let mut games = Vec::new();
        self.stream.convert(&[], true, &mut self.buffer);
        self.cut(true, &mut games);
        if let (0, Some((first_line, text))) = (self.games, self.skipped) {
            let (wrapping, refusal) = (Wrapping::default(), Some(Cause::NoGame));
            games.push(RawGame { number: 1, first_line, bytes: text.into(), wrapping, refusal });
        }
        games
    }

    fn cut(&mut self, is_last: bool, games: &mut Vec<RawGame>) {
        while self.at < self.buffer.len() && self.step(is_last, games).is_some() {}
        self.buffer.drain(..std::mem::take(&mut self.at));
        self.retry_at = (2 * self.buffer.len()).clamp(MARGIN, WINDOW);
    }

    /// Gives out a game or skips some text. `None` asks for more.
    fn step(&mut self, is_last: bool, games: &mut Vec<RawGame>) -> Option<()> {
        let rest = &self.buffer[self.at..];
        let window = &rest[..rest.len().min(WINDOW)];
        let is_full = window.len() == WINDOW;
        let can_grow = !is_full && !is_last;
        let all_but_margin = if is_full { WINDOW - MARGIN } else { window.len() };

        if self.in_oversized_game {
            let next = next_header(window).filter(|at| !can_grow || at + MARGIN <= window.len());
            self.in_oversized_game = next.is_none();
            self.advance(next.or((!can_grow).then_some(all_but_margin))?);
            return Some(());
        }
        let search = boundary::next_game(window, self.after_tags);
        if can_grow && search.reach + MARGIN > window.len() {
            return None;
        }
        self.quoted_printable = search.quoted_printable.unwrap_or(self.quoted_printable);
        let Some(game) = search.game else {
            self.skip(all_but_margin);
            return Some(());
        };
        let is_cut_off = is_full && game.end > WINDOW - MARGIN;
        if is_cut_off && game.start > MARGIN {
            self.skip(game.start);
            return Some(());
        }
        self.advance(game.start);
        self.games += 1;
        self.after_tags = self.buffer[self.at] == b'[';
        self.in_oversized_game = is_cut_off;
        let refusal = (is_cut_off || game.len() > MAX_GAME_BYTES).then_some(Cause::TooLarge);
        let kept = if refusal.is_some() { LOOKAHEAD } else { game.len() };
        let quoted_printable = self.quoted_printable || search.wrapping.quoted_printable;
        games.push(RawGame {
            number: self.games,
            first_line: self.lines_before + 1,
            bytes: self.buffer[self.at..][..kept].to_vec(),
            wrapping: Wrapping { quoted_printable, ..search.wrapping },
            refusal,
        });
        self.advance(if is_cut_off { all_but_margin - game.start } else { game.len() });
        Some(())
    }

    fn skip(&mut self, len: usize) {
        if self.games == 0 && self.skipped.is_none() {
            let text = charset::decode(&self.buffer[self.at..][..len.min(LOOKAHEAD)]);
            let words = text.trim_start_matches(|c: char| c <= ' ' || c == '\u{feff}');
            let blank = count_lines(&text.as_bytes()[..text.len() - words.len()]);
            self.skipped =
                (!words.is_empty()).then(|| (self.lines_before + blank + 1, excerpt(words)));
        }
        self.advance(len);
    }

    fn advance(&mut self, len: usize) {
        self.lines_before += count_lines(&self.buffer[self.at..][..len]);
        self.at += len;
    }
}

/// Where the next game's tags start, in the middle of a game too large to follow.
fn next_header(bytes: &[u8]) -> Option<usize> {
    memchr::memchr_iter(b'[', bytes).find(|&at| {
        let (before, here) = bytes.split_at(at);
        here.starts_with(b"[Event ") || before.ends_with(b"\n\n") && super::tag_pair::starts(here)
    })
}

fn count_lines(bytes: &[u8]) -> u64 {
    memchr::memchr_iter(b'\n', bytes).count() as u64
}
