//! A score sheet: the main line in two columns, broken by comments and variations.

use rules::tree::{MoveTree, Nag, NodeId};
use rules::{Color, Line, Move, Position, Rules, Timeline};

/// A move to click on.
#[derive(Debug, Clone, PartialEq, Eq, Hash)]
pub struct Entry {
    /// The node's index in a tree, or otherwise the number of moves played.
    pub id: usize,
    pub text: String,
}

#[derive(Debug, Clone, PartialEq, Eq, Hash)]
pub enum Inline {
    Move(Entry),
    Comment(String),
}

#[derive(Debug, Clone, PartialEq, Eq, Hash)]
pub enum Block {
    Row {
        number: u32,
        white: Option<Entry>,
        black: Option<Entry>,
    },
    /// A move on the main board of a match, then one on the other.
    Boards {
        main: Option<Entry>,
        other: Option<Entry>,
    },
    Comment(String),
    /// A stretch of a variation, up to where another branches off. Main-line alternatives have depth 1.
    Variation {
        depth: usize,
        items: Vec<Inline>,
    },
}

/// The sheet of a game in progress. It remembers each move's notation, which is the costly part.
#[derive(Debug, Clone, Default, PartialEq)]
pub struct LineSheet(Vec<((u8, Move), String)>);

impl LineSheet {
    /// Catches up with these moves, each given with its board and the position before it.
    fn follow(&mut self, moves: &mut dyn Iterator<Item = (u8, &Position, Move)>) {
        for (index, (board, before, played)) in moves.enumerate() {
            if self.0.get(index).is_none_or(|(known, _)| *known != (board, played)) {
                self.0.truncate(index);
                self.0.push(((board, played), before.san(played)));
            }
        }
    }

    pub fn of_line(&mut self, line: &Line) -> Vec<Block> {
        self.follow(&mut line.moves().map(|(before, played)| (0, before, played)));
        let mut blocks = Vec::new();
        for (id, ((before, _), (_, text))) in (1..).zip(line.moves().zip(&self.0)) {
            add_to_row(&mut blocks, before, Entry { id, text: text.clone() });
        }
        blocks
    }

    /// Both boards in the order of play. `note` gives the comment after so many moves.
    pub fn of_match<'a>(
        &mut self,
        timeline: &Timeline,
        main_board: u8,
        note: impl Fn(usize) -> &'a str,
    ) -> Vec<Block> {
        self.follow(&mut timeline.moves().map(|(before, step)| (step.board, before, step.played)));
        let mut blocks = Vec::new();
        for (id, ((before, step), (_, text))) in (1..).zip(timeline.moves().zip(&self.0)) {
            let entry = Some(Entry { id, text: numbered(before, text) });
            match (step.board == main_board, blocks.last_mut()) {
                (true, _) => blocks.push(Block::Boards { main: entry, other: None }),
                (false, Some(Block::Boards { other: other @ None, .. })) => *other = entry,
                (false, _) => blocks.push(Block::Boards { main: None, other: entry }),
            }
            if !note(id).is_empty() {
                blocks.push(Block::Comment(note(id).to_owned()));
            }
        }
        blocks
    }
}

fn add_to_row(blocks: &mut Vec<Block>, before: &Position, entry: Entry) {
    let number = before.fullmoves().get();
    match (before.turn(), blocks.last_mut()) {
        (Color::White, _) => blocks.push(Block::Row { number, white: Some(entry), black: None }),
        (Color::Black, Some(Block::Row { black, .. })) => *black = Some(entry),
        (Color::Black, _) => blocks.push(Block::Row { number, white: None, black: Some(entry) }),
    }
}

/// A move of a tree in standard notation, where it can be a null move.
pub fn notation(before: &Position, played: Option<Move>) -> String {
    played.map_or_else(|| "--".to_owned(), |played| before.san(played))
}

/// A glyph's sign, if it has one. Many fonts lack the two stacked signs for a slight edge.
pub fn sign(glyph: Nag) -> Option<&'static str> {
    match glyph.0 {
        14 => Some("+="),
        15 => Some("=+"),
        _ => glyph.symbol(),
    }
}

/// A move with its number: `12. Nf3`, `12… Nf6`.
pub fn numbered(before: &Position, text: &str) -> String {
    format!("{}{} {text}", before.fullmoves(), before.turn().fold_wb(".", "…"))
}

/// A move as it is written in running text, where Black's needs no number after White's.
pub fn in_sequence(before: &Position, text: String, follows_a_move: bool) -> String {
    if follows_a_move && before.turn() == Color::Black { text } else { numbered(before, &text) }
}

/// A move that is still to be written.
struct Visit {
    node: NodeId,
    before: Position,
    depth: usize,
    opens_variation: bool,
}

/// The sheet of an annotated game, in reading order. It does not recurse: files nest deeply.
/// `meaning` puts a glyph that has no sign into words, or leaves it out with none. A move that
/// `is_judged` is given a review's mark, and so goes without its own.
pub fn of_tree(
    tree: &MoveTree,
    meaning: fn(Nag) -> String,
    is_judged: &dyn Fn(NodeId) -> bool,
) -> Vec<Block> {
    let mut blocks = Vec::new();
    let root = tree.notes(NodeId::ROOT);
    comment(&mut blocks, 0, &root.before);
    comment(&mut blocks, 0, &root.after);
    let first =
        |node| Visit { node, before: tree.start().clone(), depth: 0, opens_variation: false };
    let mut stack: Vec<_> = tree[NodeId::ROOT].next().map(first).into_iter().collect();
    while let Some(visit) = stack.pop() {
        write(&mut blocks, tree, &visit, meaning, is_judged);
        let Visit { node, before, depth, opens_variation } = visit;
        let mut after = before.clone();
        after.advance(tree[node].played());
        stack.extend(tree[node].next().map(|node| Visit {
            node,
            before: after,
            depth,
            opens_variation: false,
        }));
        if let Some(parent) = tree[node].parent().filter(|_| !opens_variation) {
            let alternatives: Vec<_> = tree.children(parent).skip(1).collect();
            stack.extend(alternatives.into_iter().rev().map(|node| Visit {
                node,
                before: before.clone(),
                depth: depth + 1,
                opens_variation: true,
            }));
        }
    }
    blocks
}

fn write(
    blocks: &mut Vec<Block>,
    tree: &MoveTree,
    visit: &Visit,
    meaning: fn(Nag) -> String,
    is_judged: &dyn Fn(NodeId) -> bool,
) {
    let (node, before, depth) = (&tree[visit.node], &visit.before, visit.depth);
    let continues =
        matches!(blocks.last(), Some(Block::Variation { depth: last, .. }) if *last == depth);
    if depth > 0 && (visit.opens_variation || !continues) {
        blocks.push(Block::Variation { depth, items: Vec::new() });
    }
    comment(blocks, depth, &node.notes().before);
    let mut text = notation(before, node.played());
    let is_shown = |glyph: &Nag| !(glyph.judges_move() && is_judged(visit.node));
    let glyphs = node.notes().glyphs.iter().copied().filter(is_shown);
    for (glyph, sign) in glyphs.clone().filter_map(|glyph| Some((glyph, sign(glyph)?))) {
        // A move's own marks touch it; a judgement of the position stands apart.
        text += if glyph.judges_move() { "" } else { " " };
        text += sign;
    }
    let id = visit.node.index();
    match blocks.last_mut() {
        Some(Block::Variation { items, .. }) if depth > 0 => {
            let text = in_sequence(before, text, matches!(items.last(), Some(Inline::Move(_))));
            items.push(Inline::Move(Entry { id, text }));
        }
        _ => add_to_row(blocks, before, Entry { id, text }),
    }
    for glyph in glyphs.filter(|&glyph| sign(glyph).is_none() && glyph != Nag::DIAGRAM) {
        comment(blocks, depth, &meaning(glyph));
    }
    comment(blocks, depth, &node.notes().after);
}

fn comment(blocks: &mut Vec<Block>, depth: usize, text: &str) {
    let text = without_commands(text);
    match blocks.last_mut() {
        _ if text.is_empty() => {}
        Some(Block::Variation { items, .. }) if depth > 0 => items.push(Inline::Comment(text)),
        _ => blocks.push(Block::Comment(text)),
    }
}

/// Other programs' `[%commands]` and diagram marks are kept for export, but are not for reading.
pub fn without_commands(text: &str) -> String {
    let (mut prose, mut rest) = (String::new(), text);
    while let Some((before, (_, after))) =
        rest.split_once("[%").and_then(|(b, a)| Some((b, a.split_once(']')?)))
    {
        prose += before;
        rest = after;
    }
    (prose + rest).replace("[#]", "").trim().to_owned()
}

#[cfg(test)]
mod tests {
    use rules::Variant;

    use super::*;

    fn shown(blocks: &[Block]) -> String {
        let cell =
            |entry: &Option<Entry>| entry.as_ref().map_or("_".to_owned(), |e| e.text.clone());
        let lines = blocks.iter().map(|block| match block {
            Block::Row { number, white, black } => {
                format!("{number} {} {}", cell(white), cell(black))
            }
            Block::Boards { main, other } => format!("{} / {}", cell(main), cell(other)),
            Block::Comment(text) => format!("{{{text}}}"),
            Block::Variation { depth, items } => {
                items.iter().fold(">".repeat(*depth), |line, item| match item {
                    Inline::Move(entry) => format!("{line} {}", entry.text),
                    Inline::Comment(text) => format!("{line} {{{text}}}"),
                })
            }
        });
        lines.collect::<Vec<_>>().join(" | ")
    }

    #[test]
    fn variations_and_comments_come_in_reading_order() {
        let pgn = "{Hi [%evp 1,2]} 1. e4! $14 (1. d4 d5 (1... Nf6 {Indian} 2. c4) 2. c4 e6) (1. c4) 1... e5 {[#]} 2. Nf3 $24 *";
        let game = rules::pgn::read(pgn).next().unwrap().unwrap();
        assert_eq!(
            shown(&of_tree(&game.tree, |glyph| format!("glyph {}", glyph.0), &|_| false)),
            "{Hi} | 1 e4! += _ | > 1. d4 d5 | >> 1… Nf6 {Indian} 2. c4 | > 2. c4 e6 | > 1. c4 | 1 _ e5 | 2 Nf3 _ | {glyph 24}"
        );
    }

    #[test]
    fn a_match_has_a_column_for_each_board_and_reads_in_the_order_of_play() {
        let mut timeline = Timeline::new([(); 2].map(|()| Position::initial(Variant::Bughouse)));
        for (board, uci) in [(0, "e2e4"), (1, "d2d4"), (1, "d7d5"), (0, "c7c5"), (0, "g1f3")] {
            let legal = timeline.positions()[usize::from(board)].judge(uci.parse().unwrap());
            timeline.push(board, legal.unwrap());
        }
        let mut sheet = LineSheet::default();
        assert_eq!(
            shown(&sheet.of_match(&timeline, 0, |id| if id == 4 { "Sharp" } else { "" })),
            "1. e4 / 1. d4 | _ / 1… d5 | 1… c5 / _ | {Sharp} | 2. Nf3 / _"
        );
        assert_eq!(
            shown(&sheet.of_match(&timeline, 1, |_| "")),
            "_ / 1. e4 | 1. d4 / _ | 1… d5 / 1… c5 | _ / 2. Nf3"
        );
    }

    #[test]
    fn a_line_is_rewritten_from_where_it_differs() {
        let (mut sheet, mut line) = (LineSheet::default(), Line::default());
        let play = |line: &mut Line, uci: &str| {
            line.push(line.position().judge(uci.parse().unwrap()).unwrap())
        };
        ["e2e4", "e7e5", "g1f3"].into_iter().for_each(|uci| play(&mut line, uci));
        assert_eq!(shown(&sheet.of_line(&line)), "1 e4 e5 | 2 Nf3 _");
        line.truncate(1);
        play(&mut line, "c7c5");
        assert_eq!(shown(&sheet.of_line(&line)), "1 e4 c5");
    }
}
