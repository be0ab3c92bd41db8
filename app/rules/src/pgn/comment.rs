//! The text inside braces, and the `[%…]` commands in it.

use std::fmt;
use std::str::FromStr;
use std::time::Duration;

use super::lexer::MAX_NESTED_BRACES;
use super::prose;
use super::times::{TimeFormat, read_decimal};
use crate::Square;
use crate::review::Score;
use crate::tree::{Brush, Eval, Notes, Shape};

/// Shapes past this many on one move stay in its comment as text.
const MAX_SHAPES: usize = 256;

const BRUSHES: [(char, Brush); 4] =
    [('G', Brush::Green), ('R', Brush::Red), ('Y', Brush::Yellow), ('B', Brush::Blue)];

/// As in Markdown, what ends a line whose break is meant.
pub const HARD_BREAK: &str = "  ";

/// What a line break in a comment means.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Breaks {
    /// It only wrapped the text, unless it follows a [`HARD_BREAK`].
    Wrap,
    Meant,
}

impl Breaks {
    /// No program wraps text as wide as this, so in a file with such a line nothing was wrapped.
    pub fn in_movetext(movetext: &[u8]) -> Self {
        let is_wide =
            |line: &[u8]| line.len() > 160 && line.iter().filter(|&&it| it == b' ').count() > 12;
        let has_comments = memchr::memchr(b'{', movetext).is_some();
        let is_unwrapped =
            has_comments && movetext.split(|&it| it == b'\n' || it == b'\r').any(is_wide);
        if is_unwrapped { Self::Meant } else { Self::Wrap }
    }
}

/// Appends words with single spaces. A blank line divides paragraphs and stays.
pub fn append_text(out: &mut String, text: &str, meaning: Breaks) {
    let (mut breaks, mut is_meant) = (0, false);
    for line in text.split(['\n', '\r']) {
        let is_gap = |c: char| c == ' ' || c.is_control();
        for word in line.split(is_gap).filter(|word| !word.is_empty()) {
            if !out.is_empty() {
                out.push_str(match breaks {
                    2.. => "\n\n",
                    1 if is_meant => "\n",
                    _ => " ",
                });
            }
            out.push_str(word);
            breaks = 0;
        }
        let is_marked = line.strip_suffix(HARD_BREAK).is_some_and(|rest| !rest.ends_with(is_gap));
        // A comment may start on the line after its brace.
        is_meant =
            breaks == 0 && !line.trim().is_empty() && (is_marked || meaning == Breaks::Meant);
        breaks += 1;
    }
}

/// Adds a comment that follows a move. A command that is unknown, malformed or repeated stays in
/// the text.
pub fn annotate(notes: &mut Notes, comment: &str, times: &mut TimeFormat, breaks: Breaks) {
    let mut text = String::new();
    let mut rest = comment;
    while let Some(at) = rest.as_bytes().windows(2).position(|pair| pair == b"[%") {
        let (before, after) = (&rest[..at], &rest[at + 2..]);
        text.push_str(before);
        let end = after.find(['[', ']']).filter(|&end| after[end..].starts_with(']'));
        if let Some(end) = end
            && take_command(notes, &after[..end], times).is_some()
        {
            rest = &after[end + 1..];
            if !text.is_empty() {
                // Unlike a space, it cannot pass for half of a hard break.
                text.push('\t');
            }
        } else {
            text.push_str("[%");
            rest = after;
        }
    }
    text.push_str(rest);
    if !text.is_empty() {
        append_text(&mut notes.after, &text, breaks);
    }
}

fn take_command(notes: &mut Notes, command: &str, times: &mut TimeFormat) -> Option<()> {
    let (name, value) = command.split_once(char::is_whitespace)?;
    let value = value.trim();
    match name {
        "clk" if notes.clock.is_none() => notes.clock = Some(times.clock(value)?),
        "emt" if notes.elapsed.is_none() => notes.elapsed = Some(times.elapsed(value)?),
        "eval" if notes.eval.is_none() => notes.eval = Some(read_eval(value)?),
        "csl" | "cal" => {
            let shapes: Vec<_> = value.split(',').map(read_shape).collect::<Option<_>>()?;
            if notes.shapes.len() + shapes.len() > MAX_SHAPES {
                return None;
            }
            // Circles go before arrows, as they are written.
            for shape in shapes {
                let circles = notes.shapes.partition_point(is_circle);
                let place = if is_circle(&shape) { circles } else { notes.shapes.len() };
                notes.shapes.insert(place, shape);
            }
        }
        _ => return None,
    }
    Some(())
}

const fn is_circle(shape: &Shape) -> bool {
    matches!(shape, Shape::Circle { .. })
}

/// Pawns such as `-0.32` or a mate such as `#3` or `-M3`, and perhaps a depth after `,` or `/`.
fn read_eval(text: &str) -> Option<Eval> {
    /// ChessBase writes a mate as a number above this, by a rule that it does not publish.
    const MAX_CENTIPAWNS: u64 = 30_000;
    let (score, depth) = match text.split_once([',', '/', ' ']) {
        Some((score, depth)) => (score, Some(depth.trim().trim_start_matches('d').parse().ok()?)),
        None => (text, None),
    };
    let size = score.trim_start_matches(['+', '-', '−', '#', 'M']);
    let marks = &score[..score.len() - size.len()];
    let is_for_black = marks.contains(['-', '−']);
    let score = if marks.contains(['#', 'M']) {
        let moves = size.parse().ok()?;
        if is_for_black { Score::Mated(moves) } else { Score::Mates(moves) }
    } else {
        // Beside a depth, a whole number is ChessBase's centipawns.
        let centipawns = if depth.is_some() && !size.contains('.') {
            size.parse().ok().filter(|&size| size < MAX_CENTIPAWNS)?
        } else {
            (read_decimal(size, 6)? + 5000) / 10_000
        };
        Score::Centipawns(i32::try_from(centipawns).ok()? * if is_for_black { -1 } else { 1 })
    };
    Some(Eval { score, depth })
}

/// A comment without the evaluations that stayed in its text, for a move that gets a new one.
pub fn without_evals(comment: &str) -> String {
    let (mut text, mut rest) = (String::new(), comment);
    while let Some((before, command)) = rest.split_once("[%eval ")
        && let Some((_, after)) = command.split_once(']')
    {
        append_text(&mut text, before, Breaks::Meant);
        rest = after;
    }
    append_text(&mut text, rest, Breaks::Meant);
    text
}

impl FromStr for Shape {
    type Err = &'static str;

    fn from_str(text: &str) -> Result<Self, Self::Err> {
        read_shape(text).ok_or("a mark is a colour and one square or two, such as Ge2e4")
    }
}

impl fmt::Display for Shape {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        out.write_str(&write_shape(self))
    }
}

fn read_shape(text: &str) -> Option<Shape> {
    let (brush, squares) = BRUSHES
        .iter()
        .find_map(|&(letter, brush)| Some((brush, text.trim().strip_prefix(letter)?)))?;
    let (from, to) = squares.as_bytes().split_at_checked(2)?;
    let from = Square::from_ascii(from).ok()?;
    Some(match to {
        [] => Shape::Circle { brush, square: from },
        to => Shape::Arrow { brush, from, to: Square::from_ascii(to).ok()? },
    })
}

/// A command that has a number for its value.
pub enum Figure {
    Eval(Eval),
    Clock(Duration),
    Elapsed(Duration),
}

pub fn figures(notes: &Notes) -> impl Iterator<Item = Figure> {
    let times =
        notes.clock.map(Figure::Clock).into_iter().chain(notes.elapsed.map(Figure::Elapsed));
    notes.eval.map(Figure::Eval).into_iter().chain(times)
}

impl fmt::Display for Figure {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        let (name, time) = match *self {
            Self::Eval(eval) => return write!(out, "[%eval {}]", write_eval(eval)),
            Self::Clock(time) => ("clk", time),
            Self::Elapsed(time) => ("emt", time),
        };
        let seconds = time.as_secs();
        write!(out, "[%{name} {}:{:02}:{:02}", seconds / 3600, seconds / 60 % 60, seconds % 60)?;
        match time.subsec_millis() {
            0 => out.write_str("]"),
            millis => write!(out, "{}]", format!(".{millis:03}").trim_end_matches('0')),
        }
    }
}

/// The comment that follows a move: its commands, then its text.
pub fn with_commands(notes: &Notes) -> String {
    let mut out = String::new();
    for figure in figures(notes) {
        out.extend([&figure.to_string(), " "]);
    }
    for (name, circles) in [("csl", true), ("cal", false)] {
        let chosen = notes.shapes.iter().filter(|shape| is_circle(shape) == circles);
        if let Some(list) = chosen.map(write_shape).reduce(|list, shape| list + "," + &shape) {
            out.extend(["[%", name, " ", &list, "] "]);
        }
    }
    out + &notes.after
}

fn write_eval(eval: Eval) -> String {
    let score = match eval.score {
        Score::Mates(moves) => format!("#{moves}"),
        Score::Mated(moves) => format!("#-{moves}"),
        Score::Centipawns(signed) => {
            let (sign, size) = (if signed < 0 { "-" } else { "" }, signed.unsigned_abs());
            format!("{sign}{}.{:02}", size / 100, size % 100)
        }
    };
    match eval.depth {
        Some(depth) => format!("{score},{depth}"),
        None => score,
    }
}

fn write_shape(shape: &Shape) -> String {
    let (Shape::Circle { brush, .. } | Shape::Arrow { brush, .. }) = shape;
    let letter: String = BRUSHES.iter().filter(|row| row.1 == *brush).map(|row| row.0).collect();
    match shape {
        Shape::Circle { square, .. } => format!("{letter}{square}"),
        Shape::Arrow { from, to, .. } => format!("{letter}{from}{to}"),
    }
}

/// Comments have no escape, so `}` becomes `)`. So as not to leave half a pair, or look like the
/// comment after an unclosed one, `{` may become `(`.
pub fn fit_for_braces(text: &str) -> String {
    let mut tidy = String::with_capacity(text.len());
    append_text(&mut tidy, text, Breaks::Meant);
    let opened = tidy.matches('{').count();
    let misleads = opened > MAX_NESTED_BRACES || tidy.contains('[') || swallows_moves(&tidy);
    if tidy.contains('}') || opened > 0 && misleads {
        tidy = tidy.replace('{', "(").replace('}', ")");
    }
    tidy
}

/// Whether a comment looks as if it lost its `}` and ran on through moves to the next comment.
pub fn swallows_moves(comment: &str) -> bool {
    comment.split_once('{').is_some_and(|(before, after)| {
        let mut words = before.split_whitespace().rev().filter(|word| !word.starts_with('$'));
        let last = words.next().and_then(|word| word.rsplit('.').next());
        !after.contains('}') && last.is_some_and(|word| prose::resembles_move(word.as_bytes()))
    })
}
