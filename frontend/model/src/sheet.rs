//! A score sheet: the main line in two columns, broken by comments and variations.

use rules::tree::{MoveTree, Nag, NodeId};
use rules::{Color, Line, Position, Rules};

/// A move to click on.
#[derive(Debug, Clone, PartialEq, Eq, Hash)]
pub struct Entry {
    /// The node's index in a tree, or in a plain line the number of moves played.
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
    Comment(String),
    /// A stretch of a variation, up to where another branches off. Main-line alternatives have depth 1.
    Variation {
        depth: usize,
        items: Vec<Inline>,
    },
}

/// The sheet of a game in progress. It remembers each move's notation, which is the costly part.
#[derive(Debug, Clone, Default, PartialEq)]
pub struct LineSheet(Vec<(rules::Move, String)>);

impl LineSheet {
    pub fn blocks(&mut self, line: &Line) -> Vec<Block> {
        let unchanged =
            self.0.iter().zip(line.plies()).take_while(|(old, new)| old.0 == new.played).count();
        self.0.truncate(unchanged);
        self.0.extend(
            line.moves().skip(unchanged).map(|(before, played)| (played, before.san(played))),
        );
        let mut blocks = Vec::new();
        for (id, ((before, _), (_, text))) in (1..).zip(line.moves().zip(&self.0)) {
            add_to_row(&mut blocks, before, Entry { id, text: text.clone() });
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
pub fn notation(before: &Position, played: Option<rules::Move>) -> String {
    played.map_or_else(|| "--".to_owned(), |played| before.san(played))
}

/// A glyph as it is shown. Many fonts lack the two stacked signs for a slight edge.
pub fn sign(glyph: Nag) -> String {
    match (glyph.0, glyph.symbol()) {
        (14, _) => "+=".into(),
        (15, _) => "=+".into(),
        (_, Some(symbol)) => symbol.into(),
        (number, None) => format!("${number}"),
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
pub fn of_tree(tree: &MoveTree) -> Vec<Block> {
    let mut blocks = Vec::new();
    let root = tree.notes(NodeId::ROOT);
    comment(&mut blocks, 0, &root.before);
    comment(&mut blocks, 0, &root.after);
    let first =
        |node| Visit { node, before: tree.start().clone(), depth: 0, opens_variation: false };
    let mut stack: Vec<_> = tree[NodeId::ROOT].next().map(first).into_iter().collect();
    while let Some(visit) = stack.pop() {
        write(&mut blocks, tree, &visit);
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

fn write(blocks: &mut Vec<Block>, tree: &MoveTree, visit: &Visit) {
    let (node, before, depth) = (&tree[visit.node], &visit.before, visit.depth);
    let continues =
        matches!(blocks.last(), Some(Block::Variation { depth: last, .. }) if *last == depth);
    if depth > 0 && (visit.opens_variation || !continues) {
        blocks.push(Block::Variation { depth, items: Vec::new() });
    }
    comment(blocks, depth, &node.notes().before);
    let mut text = notation(before, node.played());
    for glyph in &node.notes().glyphs {
        // A move's own marks touch it; a judgement of the position stands apart.
        text += if (1..=6).contains(&glyph.0) { "" } else { " " };
        text += &sign(*glyph);
    }
    let id = visit.node.index();
    match blocks.last_mut() {
        Some(Block::Variation { items, .. }) if depth > 0 => {
            let text = in_sequence(before, text, matches!(items.last(), Some(Inline::Move(_))));
            items.push(Inline::Move(Entry { id, text }));
        }
        _ => add_to_row(blocks, before, Entry { id, text }),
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
fn without_commands(text: &str) -> String {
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
    use super::*;

    fn shown(blocks: &[Block]) -> String {
        let cell =
            |entry: &Option<Entry>| entry.as_ref().map_or("_".to_owned(), |e| e.text.clone());
        let lines = blocks.iter().map(|block| match block {
            Block::Row { number, white, black } => {
                format!("{number} {} {}", cell(white), cell(black))
            }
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
        let pgn = "{Hi [%evp 1,2]} 1. e4! $14 (1. d4 d5 (1... Nf6 {Indian} 2. c4) 2. c4 e6) (1. c4) 1... e5 {[#]} 2. Nf3 *";
        let game = rules::pgn::read(pgn.as_bytes()).next().unwrap().unwrap();
        assert_eq!(
            shown(&of_tree(&game.tree)),
            "{Hi} | 1 e4! += _ | > 1. d4 d5 | >> 1… Nf6 {Indian} 2. c4 | > 2. c4 e6 | > 1. c4 | 1 _ e5 | 2 Nf3 _"
        );
    }

    #[test]
    fn a_line_is_rewritten_from_where_it_differs() {
        let (mut sheet, mut line) = (LineSheet::default(), Line::default());
        let play = |line: &mut Line, uci: &str| {
            line.push(line.position().judge(uci.parse().unwrap()).unwrap())
        };
        ["e2e4", "e7e5", "g1f3"].into_iter().for_each(|uci| play(&mut line, uci));
        assert_eq!(shown(&sheet.blocks(&line)), "1 e4 e5 | 2 Nf3 _");
        line.truncate(1);
        play(&mut line, "c7c5");
        assert_eq!(shown(&sheet.blocks(&line)), "1 e4 c5");
    }
}
