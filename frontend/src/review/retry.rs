//! Trying an error again on the review's own board: one, or a side's deciding moments in turn.

use app::calls;
use leptos::prelude::*;
use model::review::drill::Drill;
use model::review::moves::next_where;
use rules::review::MoveReview;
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
    /// The plies at which the reader has found a better move.
    solved: RwSignal<Vec<usize>>,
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
        let retry = Self { panel, ply, drilling, takeover, solved: RwSignal::new(Vec::new()) };
        Effect::new(move || retry.start_walk());
        Effect::new(move || retry.note_outcome());
        retry
    }

    /// The plies that a walk stops at: in the game's order, but those that few would find last.
    fn stops(self, side: Color) -> Vec<usize> {
        let lessons = self.panel.reviewing.with(|review| review.lessons(side));
        let plies = lessons.into_iter().flatten().map(|index| index + 1);
        let is_findable =
            |&ply: &usize| self.panel.findability_at(ply).is_none_or(|it| it.is_findable());
        let (findable, others): (Vec<_>, Vec<_>) = plies.partition(is_findable);
        [findable, others].concat()
    }

    /// Begins a walk that has been asked for, once the review is ready. After a reload it goes on
    /// from where the board is.
    fn start_walk(self) {
        let Panel { reviewing, access, .. } = self.panel;
        let Some(side) = access
            .walk
            .get()
            .filter(|_| reviewing.is_done() && self.panel.findability.read().is_some())
        else {
            return;
        };
        untrack(|| {
            let stops = self.stops(side);
            let next = stops.iter().find(|&&stop| stop == access.ply.get() + 1).or(stops.first());
            if let Some(&stop) = next.filter(|_| !self.is_on()) {
                self.solved.set(Vec::new());
                self.begin(stop);
            }
        });
    }

    fn note_outcome(self) {
        let (drill, ply) = (self.drilling.drill.read(), self.ply.get_untracked());
        if drill.is_over() {
            self.panel.reviewing.reveal(ply);
            if drill.is_solved() && !self.solved.read_untracked().contains(&ply) {
                self.solved.write().push(ply);
            }
        }
    }

    /// A walk has been asked for, and the side made no error to go through.
    pub fn has_nothing_to_walk(self) -> Option<Color> {
        let side = self.panel.access.walk.get().filter(|_| self.panel.reviewing.is_done())?;
        self.stops(side).is_empty().then_some(side)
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
        let walk = access.walk.get_untracked();
        access.go_to.run(ply - 1);
        access.walk.set(walk);
        self.ply.set(ply);
        drill.set(Drill::new(position, earlier.last().copied(), mistake, better.line));
        access.takeover.set(Some(Takeover { side, ..self.takeover }));
    }
}

#[component]
pub fn RetryCard(retry: Retry) -> impl IntoView {
    let (text, Retry { panel, ply, drilling, solved, .. }) = (&t().review, retry);
    let Panel { reviewing, access, .. } = panel;
    let stops = Memo::new(move |_| access.walk.get().map(|side| retry.stops(side)));
    let next = Memo::new(move |_| {
        let (ply, side) = (ply.get(), drilling.drill.read().position().turn());
        if let Some(stops) = stops.get() {
            return stops.into_iter().skip_while(|&stop| stop != ply).nth(1);
        }
        let is_next = |one: &MoveReview| one.mover == side && one.label.is_serious();
        reviewing.with(|review| next_where(review, ply, is_next))?.filter(|&next| next > ply)
    });
    let is_over = Memo::new(move |_| drilling.drill.read().is_over());
    let place = move || {
        let stops = stops.get()?;
        let place = match next.get() {
            None if is_over.get() => text.walked(solved.read().len(), stops.len()),
            _ => text.moment(
                stops.iter().take_while(|&&stop| stop != ply.get()).count() + 1,
                stops.len(),
            ),
        };
        Some(view! { <p class="walk-place">{place}</p> })
    };
    let lesson = Signal::derive(move || {
        let (ply, is_over) = (ply.get(), is_over.get());
        let reasoned =
            |one: &MoveReview| one.reason.is_some().then(|| t().reasons.explanation(one));
        let why = reviewing.with_move(ply, reasoned)?.filter(|_| is_over)?;
        Some(t().training.in_game(&panel.name_of(ply)?, &why))
    });
    let go_on = move || next.get_untracked().into_iter().for_each(|ply| retry.begin(ply));
    let go_on_label =
        move || if stops.read().is_some() { text.next_moment } else { text.retry_next };
    view! {
        <div class="review-card">
            {place} <DrillPrompt drilling lesson>
                <Show when=move || is_over.get() && next.get().is_some()>
                    <Button look="primary" label=go_on_label on_press=go_on />
                </Show>
                <Button
                    look="quiet"
                    label=move || {
                        if is_over.get() && next.get().is_none() { text.back } else { text.stop }
                    }
                    on_press=move || access.go_to.run(ply.get_untracked())
                />
            </DrillPrompt>
        </div>
    }
}
