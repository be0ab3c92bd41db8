//! What a game's review adds to the board, the score sheet and the evaluation bar.

use std::collections::HashMap;

use leptos::prelude::*;
use model::geometry::View;
use rules::UciMove;
use rules::review::{Label, Score};
use rules::tree::{NodeId, Shape};

use super::autosave::Subject;
use super::study::{Study, Tab};
use crate::on_demand::on_demand;
use crate::review::{LabelBadge, ReviewPanel, Reviewing};
use crate::room::BoardAccess;

/// One of the game's own moves.
#[derive(Clone, Copy, PartialEq)]
struct Played {
    ply: usize,
    /// The file judges it with a glyph.
    is_marked: bool,
}

/// A move has one mark. In the Review tab it is the review's, and elsewhere the file's comes first.
#[derive(Clone, Copy)]
pub struct Reviewed {
    study: Study,
    access: BoardAccess,
    reviewing: Reviewing,
    /// By their nodes' indices.
    moves: Memo<HashMap<usize, Played>>,
    /// The nodes whose own glyph gives way.
    pub overruled: Memo<Vec<usize>>,
}

impl Reviewed {
    /// `None` for what the server does not have, and so cannot review.
    pub fn follow(study: Study, subject: Subject) -> Option<Self> {
        let reviewing = Reviewing::follow(subject.stored()?);
        let moves = Memo::new(move |_| {
            study.edits.track();
            let replay = study.replay.read_untracked();
            let played = |(node, ply): (NodeId, usize)| {
                (node.index(), Played { ply, is_marked: replay.tree().notes(node).judges_move() })
            };
            replay.game_nodes().zip(1..).map(played).collect::<HashMap<_, _>>()
        });
        let overruled = Memo::new(move |_| {
            let (moves, is_open) = (moves.read(), study.tab.get() == Tab::Review);
            let marked = moves.iter().filter(|(_, played)| is_open && played.is_marked);
            let judged = marked.filter(|(_, played)| reviewing.label(played.ply).is_some());
            judged.map(|(&node, _)| node).collect()
        });
        Some(Self { study, access: study.access(), reviewing, moves, overruled })
    }

    /// The review's mark for a node, unless the file's stands, and whether it replaces one.
    fn mark(self, node: usize) -> Option<(Label, bool)> {
        let Played { ply, is_marked } = *self.moves.read().get(&node)?;
        let label = self.reviewing.label(ply)?;
        (!is_marked || self.study.tab.get() == Tab::Review).then_some((label, is_marked))
    }

    /// The ply that the board shows, unless it shows anything else.
    fn ply(self) -> Option<usize> {
        (self.access.on_main_line.get() && self.access.takeover.read().is_none())
            .then(|| self.access.ply.get())
    }

    pub fn score(self) -> Option<Score> {
        self.reviewing.score(self.ply()?)
    }

    pub fn shapes(self) -> Vec<Shape> {
        let ply = self.ply().filter(|_| self.study.tab.get() == Tab::Review);
        ply.map(|ply| self.reviewing.shapes(ply)).unwrap_or_default()
    }

    /// For the score sheet, which marks only the moves that stand out.
    pub fn sheet_badge(self, node: usize) -> AnyView {
        let label = Memo::new(move |_| {
            let (label, replaces) = self.mark(node)?;
            (replaces || label.glyph().is_some()).then_some(label)
        });
        (move || label.get().map(|label| view! { <LabelBadge label /> })).into_any()
    }

    /// In the corner of the square that the last move went to.
    pub fn board_badge(self) -> impl IntoView {
        let badge = Memo::new(move |_| {
            let (label, _) = self.ply().and(self.mark(self.study.node.get().index()))?;
            let played = self.study.replay.with(|replay| replay.tree()[replay.node()].played())?;
            let square = UciMove::from_standard(played).to()?;
            Some((label, View(self.study.orientation.get()).cell(square)))
        });
        let percent = |cells: u32| format!("{}%", f64::from(cells) * 12.5);
        move || {
            let (label, (column, row)) = badge.get()?;
            Some(view! {
                <div class="board-badge" style:left=percent(column + 1) style:top=percent(row)>
                    <LabelBadge label />
                </div>
            })
        }
    }

    pub fn panel(self) -> AnyView {
        on_demand!(panels, self: Reviewed, |Reviewed { reviewing, access, .. }| {
            view! { <ReviewPanel reviewing access /> }
        })
    }
}
