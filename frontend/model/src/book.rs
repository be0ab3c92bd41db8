//! A game as a book prints it, and the tasks of a worksheet.

use std::collections::HashMap;

use rules::pgn::PgnGame;
use rules::tree::{MoveTree, Nag, NodeId, Notes};
use rules::{Color, Position, Rules};

use crate::analysis::guess::solution;
use crate::analysis::lines::written;
use crate::picture::Picture;
use crate::replay::named_side;
use crate::sheet::{self, Block, Entry, Inline};

/// How much of a game is given as the solution of a diagram in it.
const SOLUTION_PLIES: usize = 5;

#[derive(Debug, Clone, PartialEq, Eq)]
pub enum Paragraph {
    Moves(String),
    Comment(String),
    Variation { depth: usize, items: Vec<Inline> },
    Diagram(Figure),
}

#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Figure {
    pub picture: Picture,
    pub turn: Color,
}

impl Figure {
    fn of(position: &Position, notes: &Notes, orientation: Color) -> Self {
        let picture =
            Picture { board: position.board().clone(), orientation, shapes: notes.shapes.clone() };
        Self { picture, turn: position.turn() }
    }
}

fn wants_diagram(notes: &Notes) -> bool {
    notes.after.contains("[#]") || notes.glyphs.contains(&Nag::DIAGRAM)
}

fn marked(tree: &MoveTree) -> impl Iterator<Item = NodeId> {
    let is_marked = |&node: &NodeId| {
        wants_diagram(tree.notes(node)) || node == NodeId::ROOT && !tree.start().is_initial()
    };
    tree.ids().filter(is_marked)
}

/// `meaning` puts a glyph that has no sign into words.
pub fn paragraphs(game: &PgnGame, meaning: fn(Nag) -> String) -> Vec<Paragraph> {
    let (tree, side) = (&game.tree, named_side(&game.tags).unwrap_or(Color::White));
    let mut marks: HashMap<_, _> = marked(tree).map(|node| (node.index(), node)).collect();
    let mut diagram = |id: usize| {
        let node = marks.remove(&id)?;
        Some(Paragraph::Diagram(Figure::of(&tree.position_at(node), tree.notes(node), side)))
    };
    let mut all = Vec::from_iter(diagram(NodeId::ROOT.index()));
    for block in sheet::of_tree(tree, meaning, &|_| false) {
        match block {
            Block::Row { number, white, black } => {
                for (mover, entry) in [(Color::White, white), (Color::Black, black)] {
                    let Some(Entry { id, text }) = entry else { continue };
                    match (all.last_mut(), mover) {
                        (Some(Paragraph::Moves(run)), Color::White) => {
                            *run += &format!(" {number}.\u{a0}{text}")
                        }
                        (Some(Paragraph::Moves(run)), Color::Black) => *run += &format!(" {text}"),
                        _ => all.push(Paragraph::Moves(format!(
                            "{number}{}\u{a0}{text}",
                            mover.fold_wb('.', '…')
                        ))),
                    }
                    all.extend(diagram(id));
                }
            }
            Block::Comment(words) => all.push(Paragraph::Comment(words)),
            Block::Variation { depth, items } => {
                let mut run = Vec::new();
                for item in items {
                    let figure =
                        if let Inline::Move(entry) = &item { diagram(entry.id) } else { None };
                    run.push(item);
                    if let Some(figure) = figure {
                        all.extend([
                            Paragraph::Variation { depth, items: std::mem::take(&mut run) },
                            figure,
                        ]);
                    }
                }
                all.extend((!run.is_empty()).then_some(Paragraph::Variation { depth, items: run }));
            }
            Block::Boards { .. } => {}
        }
    }
    all
}

#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Task {
    pub figure: Figure,
    pub solution: Vec<Paragraph>,
}

pub fn of_homework(task: &app::training::Task) -> Option<Task> {
    let line = task.start()?;
    let position = line.position();
    let solutions = [task.solution.as_slice()].into_iter().chain(task.others.chunks(1));
    Some(Task {
        figure: Figure::of(position, &Notes::new(), position.turn()),
        solution: solutions
            .map(|moves| Paragraph::Moves(written(position, moves).join(" ")))
            .collect(),
    })
}

/// A set-up position is one task, solved by the whole game. Otherwise each diagram of the main line
/// is one, solved by the next few moves.
pub fn tasks(game: &PgnGame, meaning: fn(Nag) -> String) -> Vec<Task> {
    let (tree, line) = (&game.tree, solution(game));
    let moves: Vec<_> = line.uci_moves().collect();
    let task = |ply: usize| {
        let (position, next) =
            (line.position_at(ply), &moves[ply..moves.len().min(ply + SOLUTION_PLIES)]);
        let solution =
            (!next.is_empty()).then(|| Paragraph::Moves(written(position, next).join(" ")));
        // Arrows would give the answer away.
        Task {
            figure: Figure::of(position, &Notes::new(), position.turn()),
            solution: Vec::from_iter(solution),
        }
    };
    if tree.start().is_initial() || tree.start().variant() == rules::Variant::Chess960 {
        let marks = (1..moves.len())
            .zip(tree.main_line())
            .filter(|&(_, node)| wants_diagram(tree.notes(node)));
        return marks.map(|(ply, _)| task(ply)).collect();
    }
    let mut whole = task(0);
    if tree.main_line().next().is_some() {
        whole.solution = paragraphs(game, meaning);
        whole.solution.retain(|paragraph| !matches!(paragraph, Paragraph::Diagram(_)));
    }
    vec![whole]
}

#[cfg(test)]
mod tests {
    use super::*;

    fn read(pgn: &str) -> PgnGame {
        rules::pgn::read(pgn).next().unwrap().unwrap()
    }

    fn shown(paragraphs: &[Paragraph]) -> String {
        let lines = paragraphs.iter().map(|paragraph| match paragraph {
            Paragraph::Moves(moves) => moves.replace('\u{a0}', " "),
            Paragraph::Comment(words) => format!("{{{words}}}"),
            Paragraph::Variation { items, .. } => format!("({})", items.len()),
            Paragraph::Diagram(figure) => format!("[{}]", figure.turn),
        });
        lines.collect::<Vec<_>>().join(" | ")
    }

    #[test]
    fn diagrams_come_where_they_are_marked() {
        let game = read("1. e4 e5 2. Nf3 {[#] Attack.} Nc6 (2... d6 $201 3. d4) 3. Bb5 a6 $201 *");
        assert_eq!(
            shown(&paragraphs(&game, |_| String::new())),
            "1. e4 e5 2. Nf3 | [black] | {Attack.} | 2… Nc6 | (1) | [white] | (1) | 3. Bb5 a6 | [white]"
        );
        let [task] = &tasks(&game, |_| String::new())[..] else { panic!("one mark has a sequel") };
        assert_eq!(
            (task.figure.turn, shown(&task.solution)),
            (Color::Black, "2… Nc6 3. Bb5 a6".into())
        );
    }

    #[test]
    fn a_set_up_position_is_one_task_without_its_arrows() {
        let game = read(
            "[FEN \"6k1/5ppp/8/8/8/8/8/R5K1 w - - 0 1\"]\n\n{[%cal Ga1a8]} 1. Ra8# {Back rank.} 1-0",
        );
        let [task] = &tasks(&game, |_| String::new())[..] else { panic!("one task") };
        assert_eq!(
            (task.figure.picture.shapes.len(), shown(&task.solution)),
            (0, "1. Ra8# | {Back rank.}".into())
        );
    }
}
