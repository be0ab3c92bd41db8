//! Trying a mistake again on the review's own board.

use app::calls;
use leptos::prelude::*;
use model::review::drill::Drill;
use model::review::moves::next_where;
use rules::{Color, Rules};

use super::panel::Panel;
use super::{DrillPrompt, Drilling};
use crate::room::Takeover;
use crate::text::t;
use crate::ui::{Button, Show};

#[derive(Clone, Copy)]
pub struct Retry {
    panel: Panel,
    ply: RwSignal<usize>,
    drilling: Drilling,
    /// Made once, because a signal made in a button's handler would end with that button.
    takeover: Takeover,
}

impl Retry {
    pub fn new(panel: Panel) -> Self {
        let (ply, drilling) =
            (RwSignal::new(0), Drilling::new(panel.access.room, Drill::default()));
        let on_move = Callback::new(move |attempt| {
            let judge =
                move |uci| calls::review::retry(panel.reviewing.game, ply.get_untracked(), uci);
            drilling.play(attempt, judge);
        });
        // The board must not go on reading signals that end with this panel.
        on_cleanup(move || _ = panel.access.takeover.try_set(None));
        let (scene, marks) = (drilling.scene.into(), drilling.marks.into());
        let takeover = Takeover { scene, marks, side: Color::White, on_move };
        Self { panel, ply, drilling, takeover }
    }

    pub fn is_on(self) -> bool {
        self.panel.access.takeover.read().is_some()
    }

    pub fn begin(self, ply: usize) {
        let Panel { reviewing, access, line, .. } = self.panel;
        let better = untrack(|| reviewing.with_move(ply, |one| one.better.clone()));
        let Some(better) = better.flatten() else { return };
        let moves: Vec<_> = line.read_value().uci_moves().take(ply).collect();
        let Some((&mistake, earlier)) = moves.split_last() else { return };
        let position = line.read_value().position_at(ply - 1).clone();
        let (side, drill) = (position.turn(), self.drilling.drill);
        access.go_to.run(ply - 1);
        self.ply.set(ply);
        drill.set(Drill::new(position, earlier.last().copied(), mistake, better.line));
        access.takeover.set(Some(Takeover { side, ..self.takeover }));
    }
}

#[component]
pub fn RetryCard(retry: Retry) -> impl IntoView {
    let (text, Retry { panel, ply, drilling, .. }) = (&t().review, retry);
    let next = Memo::new(move |_| {
        let (ply, side) = (ply.get(), drilling.drill.read().position().turn());
        let is_next = |one: &rules::review::MoveReview| one.mover == side && one.label.is_serious();
        let next = panel.reviewing.with(|review| next_where(review, ply, is_next));
        next.flatten().filter(|&next| next > ply)
    });
    let go_on = move || next.get_untracked().into_iter().for_each(|ply| retry.begin(ply));
    view! {
        <div class="review-card">
            <DrillPrompt drilling>
                <Show when=move || drilling.drill.read().is_over() && next.get().is_some()>
                    <Button look="primary" label=text.retry_next on_press=go_on />
                </Show>
                <Button
                    look="quiet"
                    label=text.back
                    on_press=move || panel.access.go_to.run(ply.get_untracked())
                />
            </DrillPrompt>
        </div>
    }
}
