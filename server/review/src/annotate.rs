//! A review written into its game, for export.

use rules::pgn::{PgnGame, without_evals};
use rules::review::{Label, MoveReview, Review, Score, english};
use rules::tree::{Eval, MoveTree, NodeId, Notes};
use rules::{Color, Position, UciMove};

const ANNOTATOR: &str = "Rookery, ";

/// Adds each move's evaluation and glyph, and where it has one its sentence and the lines that show it.
/// The game's own comments, glyphs and variations stay. Its evaluations are replaced, and so are the
/// verdicts of an earlier review.
pub fn annotate(game: &mut PgnGame, review: &Review) {
    let was_reviewed = game.tags.get("Annotator").is_some_and(|name| name.starts_with(ANNOTATOR));
    let tree = &mut game.tree;
    let nodes: Vec<_> = tree.main_line().collect();
    let last = tree.end();
    let (mut parent, mut position) = (NodeId::ROOT, tree.start().clone());
    for (node, reviewed) in nodes.into_iter().zip(&review.moves) {
        if let Some(reviewed) = reviewed {
            if was_reviewed {
                withdraw_verdict(tree.notes_mut(node));
            }
            note(tree.notes_mut(node), reviewed);
            let better = reviewed.better.iter().filter(|_| reviewed.label.is_error());
            let reason = reviewed.reason.iter().map(|reason| &reason.line);
            for line in better.map(|better| &better.line).chain(reason) {
                add_line(tree, parent, &position, line, last);
            }
        }
        position.advance(tree[node].played());
        parent = node;
    }

    if game.tags.get("Annotator").is_none() {
        game.tags.set("Annotator", &format!("{ANNOTATOR}{}", review.engine));
    }
    for (side, tag) in [(Color::White, "WhiteAccuracy"), (Color::Black, "BlackAccuracy")] {
        if let Some(summary) = review.summary(side, None) {
            game.tags.set(tag, &format!("{:.1}", summary.accuracy));
        }
    }
}

fn note(notes: &mut Notes, reviewed: &MoveReview) {
    let is_mate = matches!(reviewed.after, Score::Mates(0) | Score::Mated(0));
    notes.eval = (!is_mate).then_some(Eval { score: reviewed.after, depth: None });
    notes.after = without_evals(&notes.after);
    // The file's own glyph stays, and then the review adds no verdict beside it.
    let verdict = reviewed.label.glyph().filter(|_| !notes.judges_move());
    if let Some(glyph) = verdict {
        notes.glyphs.insert(0, glyph);
    }
    if let Some(sentence) = english::explanation(reviewed)
        && !notes.after.contains(&sentence)
    {
        let label = verdict.map(|_| format!("{}. ", english::label(reviewed.label)));
        let comment = format!("{} {}{sentence}", notes.after, label.unwrap_or_default());
        comment.trim_start().clone_into(&mut notes.after);
    }
}

/// Takes out a glyph and its sentence, if both are as [`note`] writes them.
fn withdraw_verdict(notes: &mut Notes) {
    for label in Label::ALL.into_iter().filter(|label| label.glyph().is_some()) {
        let opening = format!("{}. ", english::label(label));
        if notes.glyphs.first().copied() == label.glyph()
            && let Some((before, rest)) = notes.after.rsplit_once(&opening)
            && let Some((sentence, after)) = rest.split_once('.')
            && (sentence.starts_with("This ") || sentence.ends_with(" was best"))
        {
            notes.after = format!("{}{after}", before.trim_end()).trim_start().to_owned();
            notes.glyphs.remove(0);
        }
    }
}

/// Adds moves from `parent`, sharing those that the tree has. The game itself never grows: a line
/// that runs past its end becomes a variation of its last move.
fn add_line(
    tree: &mut MoveTree,
    mut parent: NodeId,
    position: &Position,
    line: &[UciMove],
    last: NodeId,
) {
    let mut position = position.clone();
    for (index, uci) in line.iter().enumerate() {
        let Ok(legal) = uci.to_move(&position) else { return };
        let goes_on = index + 1 < line.len();
        let fits =
            |&child: &NodeId| tree[child].played() == Some(legal) && !(goes_on && child == last);
        let known = tree.children(parent).find(fits);
        parent = known.unwrap_or_else(|| tree.append(parent, Some(legal)));
        position = position.after(legal);
    }
}
