use super::error::excerpt;
use super::lexer::LOOKAHEAD;
use super::raw_game::{RawGame, count_lines};
use super::wrapping::Wrapping;
use super::{Cause, MAX_GAME_BYTES, boundary};

/// A decision is final once this much text follows it: looks ahead nest, but only a few deep.
const MARGIN: usize = 8 * LOOKAHEAD;
/// The most text that one search sees.
const WINDOW: usize = MAX_GAME_BYTES + 2 * MARGIN;

/// Cuts a stream into games, in memory bounded by [`MAX_GAME_BYTES`] and the chunks' size.
///
/// The games do not depend on how the stream is divided into chunks.
#[derive(Debug, Default)]
pub struct Splitter {
    buffer: String,
    /// Whether the last chunk ended in a `\r`, which a `\n` may belong to.
    after_cr: bool,
    /// Where the text that is not yet given out starts in `buffer`.
    at: usize,
    lines_before: u64,
    games: u64,
    /// A search that ran out of text is repeated only with twice as much, to stay linear.
    retry_at: usize,
    in_oversized_game: bool,
    /// Whether the last game had tags.
    after_tags: bool,
    /// The first text that was skipped and its line, to report if there is no game at all.
    skipped: Option<(u64, String)>,
}

impl Splitter {
    pub fn new() -> Self {
        Self::default()
    }

    /// Takes the next text, and gives the games that are now known to be complete.
    #[must_use]
    pub fn feed(&mut self, chunk: &str) -> Vec<RawGame> {
        let mut games = Vec::new();
        for part in pieces(chunk, 1 << 20) {
            self.append(part);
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
        self.cut(true, &mut games);
        if let (0, Some((first_line, text))) = (self.games, self.skipped) {
            let (wrapping, refusal) = (Wrapping::default(), Some(Cause::NoGame));
            games.push(RawGame { number: 1, first_line, text, wrapping, refusal, ends_file: true });
        }
        games
    }

    /// Ends each line with `\n`, and leaves out the zeros that a crash or a tape pads a file with.
    fn append(&mut self, text: &str) {
        let mut from = 0;
        for at in memchr::memchr2_iter(b'\r', 0, text.as_bytes()).chain([text.len()]) {
            let run = &text[from..at];
            if !run.is_empty() {
                let rest = run.strip_prefix('\n').filter(|_| self.after_cr);
                self.buffer.push_str(rest.unwrap_or(run));
                self.after_cr = false;
            }
            if text.as_bytes().get(at) == Some(&b'\r') {
                self.buffer.push('\n');
                self.after_cr = true;
            }
            from = at + 1;
        }
    }

    fn cut(&mut self, is_last: bool, games: &mut Vec<RawGame>) {
        while self.at < self.buffer.len() && self.step(is_last, games).is_some() {}
        self.buffer.drain(..std::mem::take(&mut self.at));
        self.retry_at = (2 * self.buffer.len()).clamp(MARGIN, WINDOW);
    }

    /// Gives out a game or skips some text. `None` asks for more.
    fn step(&mut self, is_last: bool, games: &mut Vec<RawGame>) -> Option<()> {
        let rest = &self.buffer[self.at..];
        let window = &rest.as_bytes()[..rest.floor_char_boundary(WINDOW)];
        let is_full = rest.len() >= WINDOW;
        let can_grow = !is_full && !is_last;
        let all_but_margin =
            if is_full { rest.floor_char_boundary(WINDOW - MARGIN) } else { window.len() };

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
        self.after_tags = self.buffer[self.at..].starts_with('[');
        self.in_oversized_game = is_cut_off;
        let refusal = (is_cut_off || game.len() > MAX_GAME_BYTES).then_some(Cause::TooLarge);
        let rest = &self.buffer[self.at..];
        let len = rest.ceil_char_boundary(game.len());
        let (text, after) = rest.split_at(if refusal.is_some() {
            rest.floor_char_boundary(LOOKAHEAD)
        } else {
            len
        });
        games.push(RawGame {
            number: self.games,
            first_line: self.lines_before + 1,
            text: text.to_owned(),
            wrapping: search.wrapping,
            refusal,
            ends_file: is_last && after.len() < LOOKAHEAD && after.trim().is_empty(),
        });
        self.advance(if is_cut_off { all_but_margin - game.start } else { len });
        Some(())
    }

    fn skip(&mut self, len: usize) {
        if self.games == 0 && self.skipped.is_none() {
            let rest = &self.buffer[self.at..];
            let text = &rest[..rest.floor_char_boundary(len.min(LOOKAHEAD))];
            let words = text.trim_start_matches(|c: char| c <= ' ' || c == '\u{feff}');
            let blank = count_lines(&text.as_bytes()[..text.len() - words.len()]);
            self.skipped =
                (!words.is_empty()).then(|| (self.lines_before + blank + 1, excerpt(words)));
        }
        self.advance(len);
    }

    fn advance(&mut self, len: usize) {
        self.lines_before += count_lines(&self.buffer.as_bytes()[self.at..][..len]);
        self.at += len;
    }
}

/// A text in parts of at most `size` bytes.
pub(super) fn pieces(mut text: &str, size: usize) -> impl Iterator<Item = &str> {
    std::iter::from_fn(move || {
        let piece;
        (piece, text) = text.split_at(text.floor_char_boundary(size));
        (!piece.is_empty()).then_some(piece)
    })
}

/// Where the next game's tags start, in the middle of a game too large to follow.
fn next_header(bytes: &[u8]) -> Option<usize> {
    memchr::memchr_iter(b'[', bytes).find(|&at| {
        let (before, here) = bytes.split_at(at);
        here.starts_with(b"[Event ") || before.ends_with(b"\n\n") && super::tag_pair::starts(here)
    })
}
