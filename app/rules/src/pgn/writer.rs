//! PGN's export format.

use std::fmt::Write;
use std::slice;

use super::{Match, PgnGame, bughouse, comment, header};
use crate::tree::{MoveTree, NodeId, Notes};
use crate::{Color, Position, Rules, Variant};

const LINE_WIDTH: usize = 79;

/// The seven tag roster without `Result`, and what each says when unknown.
const ROSTER: [(&str, &str); 6] = [
    ("Event", "?"),
    ("Site", "?"),
    ("Date", "????.??.??"),
    ("Round", "?"),
    ("White", "?"),
    ("Black", "?"),
];

const MATCH_ROSTER: [(&str, &str); 7] = [
    ROSTER[0],
    ROSTER[1],
    ROSTER[2],
    ("WhiteA", "?"),
    ("BlackA", "?"),
    ("WhiteB", "?"),
    ("BlackB", "?"),
];

/// Whether an export may have this tag though its game has not.
pub(super) fn may_add(name: &str) -> bool {
    ["Result", "FEN", "SetUp", "Variant"].contains(&name)
        || ROSTER.iter().chain(&MATCH_ROSTER).any(|(known, _)| *known == name)
}

impl PgnGame {
    /// The game in export format, ending in a blank line so that games can be joined.
    pub fn to_pgn(&self) -> String {
        let mut out = String::with_capacity(400 + 8 * self.tree.node_count());
        self.write_tags(&mut out);
        out.push('\n');
        let mut page = Page { out, column: 0, word: String::new(), attach: false };
        match &self.bughouse {
            Some(played) => write_match(played, &mut page),
            None => write_moves(&self.tree, &mut page),
        }
        page.word(self.result.as_str());
        page.end_paragraph();
        page.out
    }

    fn write_tags(&self, out: &mut String) {
        let (roster, starts): (&[_], &[_]) = match &self.bughouse {
            Some(played) => (&MATCH_ROSTER, played.timeline().positions_at(0)),
            None => (&ROSTER, slice::from_ref(self.tree.start())),
        };
        for &(name, unknown) in roster {
            write_tag(out, name, self.tags.get(name).unwrap_or(unknown));
        }
        write_tag(out, "Result", self.result.as_str());

        let variant = self.tree.start().variant();
        let is_usual = starts.iter().all(Position::is_initial);
        let fen = (!is_usual || variant == Variant::Chess960 || self.tags.get("FEN").is_some())
            .then(|| starts.iter().map(Position::fen).collect::<Vec<_>>().join(" | "));
        let is_written = |name: &str, value: &str| match name {
            "Result" | "FEN" => false,
            "SetUp" => fen.is_none() && value == "0",
            "Variant" => variant == Variant::Standard && header::variant(value) == Some(variant),
            _ => roster.iter().all(|(known, _)| *known != name),
        };
        let mut rest: Vec<_> = self.tags.iter().filter(|(n, v)| is_written(n, v)).collect();
        rest.extend(fen.iter().flat_map(|fen| [("FEN", fen.as_str()), ("SetUp", "1")]));
        if variant != Variant::Standard {
            rest.push(("Variant", variant.pgn_name()));
        }
        rest.sort_unstable();
        for (name, value) in rest {
            write_tag(out, name, value);
        }
    }
}

fn write_tag(out: &mut String, name: &str, value: &str) {
    out.push('[');
    if !name.starts_with(|c: char| c.is_ascii_alphabetic()) {
        out.push('X');
    }
    out.extend(name.chars().map(|c| if c.is_ascii_alphanumeric() { c } else { '_' }));
    out.push_str(" \"");
    for c in value.chars() {
        if matches!(c, '"' | '\\') {
            out.push('\\');
        }
        out.push(if c.is_control() { ' ' } else { c });
    }
    out.push_str("\"]\n");
}

/// What is left to write, kept on a stack of our own because trees can be very deep.
enum Step {
    /// A line's first move, its variations and all that follows.
    Line(NodeId, Position),
    /// An alternative move and what follows in brackets, then the alternatives after it.
    Variation(NodeId, Position),
    Close,
}

fn write_moves(tree: &MoveTree, page: &mut Page) {
    let root = &tree[NodeId::ROOT];
    page.comment(&root.notes().before);
    page.notes(root.notes());
    let mut steps = Vec::from_iter(root.next().map(|id| Step::Line(id, tree.start().clone())));
    let mut interrupted = true;
    while let Some(step) = steps.pop() {
        let (id, mut position, alternatives) = match step {
            Step::Close => {
                page.word.push(')');
                interrupted = true;
                continue;
            }
            Step::Line(id, position) => {
                let first = tree[id].next_sibling();
                let alternatives = first.map(|first| Step::Variation(first, position.clone()));
                (id, position, alternatives)
            }
            Step::Variation(id, position) => {
                let next = tree[id].next_sibling();
                steps.extend(next.map(|next| Step::Variation(next, position.clone())));
                steps.push(Step::Close);
                page.word("(");
                page.attach = true;
                interrupted = true;
                (id, position, None)
            }
        };
        interrupted = write_move(tree, id, &position, interrupted, page);
        position.advance(tree[id].played());
        steps.extend(tree[id].next().map(|next| Step::Line(next, position)));
        steps.extend(alternatives);
    }
}

/// Returns whether annotations followed the move, after which Black's reply needs its number.
fn write_move(
    tree: &MoveTree,
    id: NodeId,
    before: &Position,
    interrupted: bool,
    page: &mut Page,
) -> bool {
    let notes = tree.notes(id);
    let introduced = page.comment(&notes.before);
    match before.turn() {
        Color::White => page.word(format_args!("{}.", before.fullmoves())),
        Color::Black if interrupted || introduced => {
            page.word(format_args!("{}...", before.fullmoves()));
        }
        Color::Black => {}
    }
    match tree[id].played() {
        Some(played) => page.word(before.san(played)),
        None => page.word("--"),
    }
    for glyph in &notes.glyphs {
        page.word(format_args!("${}", glyph.0));
    }
    page.notes(notes) || !notes.glyphs.is_empty()
}

fn write_match(played: &Match, page: &mut Page) {
    page.notes(played.notes(0));
    for ((before, step), count) in played.timeline().moves().zip(1..) {
        let notes = played.notes(count);
        let letter = bughouse::letter(step.board, before.turn());
        page.word(format_args!("{}{letter}. {}", before.fullmoves(), before.san(step.played)));
        if let Some(clock) = notes.clock {
            page.attach = true;
            page.word(format_args!("{{{}}}", bughouse::Seconds(clock)));
        }
        for glyph in &notes.glyphs {
            page.word(format_args!("${}", glyph.0));
        }
        page.notes(&Notes { clock: None, ..notes.clone() });
    }
}

/// Fills lines with words.
struct Page {
    out: String,
    column: usize,
    /// The latest word, held back because brackets may yet be attached to it.
    word: String,
    /// Whether the next word joins the latest one.
    attach: bool,
}

impl Page {
    fn word(&mut self, word: impl std::fmt::Display) {
        if !std::mem::take(&mut self.attach) {
            self.place_word();
        }
        write!(self.word, "{word}").expect("a String takes any text");
    }

    fn place_word(&mut self) {
        if self.word.is_empty() {
            return;
        }
        if self.column > 0 {
            let fits = self.column + 1 + self.word.len() <= LINE_WIDTH;
            self.out.push(if fits { ' ' } else { '\n' });
            self.column = if fits { self.column + 1 } else { 0 };
        } else if self.word.starts_with('%') {
            self.out.push(' ');
            self.column = 1;
        }
        self.column += self.word.len();
        self.out.push_str(&self.word);
        self.word.clear();
    }

    fn break_line(&mut self) {
        self.word.push_str(comment::HARD_BREAK);
        self.place_word();
        self.out.push('\n');
        self.column = 0;
    }

    fn end_paragraph(&mut self) {
        self.place_word();
        self.out.push_str("\n\n");
        self.column = 0;
    }

    /// Like [`Self::comment`], for all that follows a move.
    fn notes(&mut self, notes: &Notes) -> bool {
        if !notes.after.is_empty() || !notes.shapes.is_empty() {
            return self.comment(&comment::with_commands(notes));
        }
        // The sites give every move a clock, and those need no tidying.
        let mut is_open = false;
        for figure in comment::figures(notes) {
            self.word(format_args!("{}{figure}", if is_open { "" } else { "{" }));
            is_open = true;
        }
        self.word.extend(is_open.then_some('}'));
        is_open
    }

    /// Returns whether there was anything to write.
    fn comment(&mut self, text: &str) -> bool {
        if text.is_empty() {
            return false;
        }
        let text = comment::fit_for_braces(text);
        if text.is_empty() {
            return false;
        }
        self.word("{");
        self.attach = true;
        let mut lines = text.split('\n').enumerate();
        while let Some((index, mut line)) = lines.next() {
            if line.is_empty() {
                self.end_paragraph();
                line = lines.next().map_or("", |(_, line)| line);
            } else if index > 0 {
                self.break_line();
            }
            for word in line.split(' ') {
                // A line that starts with `%` is hidden, and other programs look for commands on
                // one line only, so neither place may become a line break.
                let in_command = self.word.trim_start_matches(['(', '{']).starts_with("[%")
                    && !self.word.ends_with(']')
                    && self.word.len() + word.len() < LINE_WIDTH - 4;
                if !self.attach && !self.word.is_empty() && (word.starts_with('%') || in_command) {
                    self.word.push(' ');
                    self.attach = true;
                }
                self.word(word);
            }
        }
        self.word.push('}');
        true
    }
}
