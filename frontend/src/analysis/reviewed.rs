//! What a game's review adds to the board, the score sheet and the evaluation bar.

use std::collections::HashMap;

use leptos::prelude::*;
use model::geometry::View;
use rules::UciMove;
use rules::review::{Label, Score};
use rules::tree::Shape;

use super::autosave::Subject;
use super::study::{Study, Tab};
use crate::on_demand::on_demand;
use crate::review::{LabelBadge, ReviewPanel, Reviewing};
use crate::room::BoardAccess;

#[derive(Clone, Copy)]
pub struct Reviewed {
    study: Study,
    access: BoardAccess,
    reviewing: Reviewing,
    /// The ply of each of the game's own moves, by its node's index.
    plies: Memo<HashMap<usize, usize>>,
}

impl Reviewed {
    /// `None` for what the server does not have, and so cannot review.
    pub fn follow(study: Study, subject: Subject) -> Option<Self> {
        let game = subject.stored()?;
        let plies = Memo::new(move |_| {
            study.edits.track();
            study.replay.read_untracked().game_nodes().map(|node| node.index()).zip(1..).collect()
        });
        Some(Self { study, access: study.access(), reviewing: Reviewing::follow(game), plies })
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
            let label = self.reviewing.label(*self.plies.read().get(&node)?)?;
            (label.is_error() || matches!(label, Label::Great | Label::Brilliant)).then_some(label)
        });
        (move || label.get().map(|label| view! { <LabelBadge label /> })).into_any()
    }

    /// In the corner of the square that the last move went to.
    pub fn board_badge(self) -> impl IntoView {
        let badge = Memo::new(move |_| {
            let label = self.reviewing.label(self.ply()?)?;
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
