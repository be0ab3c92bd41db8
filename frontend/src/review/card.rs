//! What the review says about the move on the board.

use icondata_lu as icons;
use leptos::prelude::*;
use model::analysis::lines::written;
use model::review::moves::next_where;
use rules::UciMove;
use rules::review::{Lapse, MoveReview};

use super::LabelBadge;
use super::badge::label_class;
use super::line::LineButtons;
use super::panel::Panel;
use super::retry::Retry;
use crate::text::t;
use crate::ui::{Button, Show};

/// A place in one of a move's lines. The card stays on that move while the board is there.
#[derive(Clone, Copy, PartialEq)]
struct Excursion {
    ply: usize,
    /// The line's first move, and how many of its moves are played.
    step: (UciMove, usize),
    place: (usize, bool),
}

#[component]
pub fn MoveCard(panel: Panel, retry: Retry) -> impl IntoView {
    let (text, Panel { reviewing, access, .. }) = (&t().review, panel);
    let excursion = RwSignal::new(None::<Excursion>);
    let place = move || (access.ply.get(), access.on_main_line.get());
    let leave = move |now: &(usize, bool), _: Option<&(usize, bool)>, _| {
        if excursion.get_untracked().is_some_and(|excursion| excursion.place != *now) {
            excursion.set(None);
        }
    };
    Effect::watch(place, leave, false);
    let ply = Memo::new(move |_| excursion.get().map_or_else(|| access.ply.get(), |away| away.ply));
    let reviewed = Memo::new(move |_| reviewing.with_move(ply.get(), MoveReview::clone));

    let line = move |name: &'static str, moves: &[UciMove]| {
        let (ply, &first) = (ply.get_untracked(), moves.first()?);
        let written = written(panel.line.read_value().position_at(ply - 1), moves);
        let current = Signal::derive(move || {
            excursion.get().filter(|away| away.step.0 == first).map(|away| away.step.1)
        });
        let moves = moves.to_vec();
        let on_pick = Callback::new(move |count| {
            access.play_line.run((ply - 1, moves.clone(), count));
            excursion.set(Some(Excursion { ply, step: (first, count), place: untrack(place) }));
        });
        Some(view! { <LineButtons name written current on_pick /> })
    };
    let verdict = move || {
        let ply = ply.get();
        let Some(one) = reviewed.get() else {
            let words =
                if panel.name_of(ply).is_some() { text.not_reached } else { text.pick_a_move };
            return view! { <p class="muted">{words}</p> }.into_any();
        };
        let sentence = match &one.better {
            Some(_) if one.label.is_error() => Some(t().reasons.explanation(&one)),
            Some(better) if one.label == rules::review::Label::Good => {
                Some(text.engine_prefers(&better.san))
            }
            _ => None,
        };
        let reason = |lapse| one.reason.as_ref().filter(|reason| reason.lapse == lapse);
        let why = reason(Lapse::Allowed).and_then(|reason| line(text.why, &reason.line));
        let better = one.better.as_ref().filter(|_| one.label.is_error()).and_then(|better| {
            line(text.better, reason(Lapse::Missed).map_or(&better.line, |missed| &missed.line))
        });
        let facts = [panel.thought_on(ply), Some(one.after.to_string())];
        view! {
            <div class="review-verdict">
                <LabelBadge label=one.label attr:aria-hidden="true" />
                <p class="grow">
                    <strong>{panel.name_of(ply)}</strong>
                    " "
                    <span class=format!(
                        "label-name {}",
                        label_class(one.label),
                    )>{t().reasons.label(one.label)}</span>
                </p>
                <small>{facts.into_iter().flatten().collect::<Vec<_>>().join(" · ")}</small>
            </div>
            {sentence.map(|sentence| view! { <p class="sentence">{sentence}</p> })}
            {why}
            {better}
        }
        .into_any()
    };
    let speak = move |ply: &usize, _: Option<&usize>, _| {
        let error = reviewed.get_untracked().filter(|one| one.label.is_error() && *ply > 0);
        if let Some(one) = error {
            access.room.announcer.say(t().reasons.label(one.label));
            access.room.announcer.say(t().reasons.explanation(&one));
        }
    };
    Effect::watch(move || ply.get(), speak, false);

    let next_mistake = Memo::new(move |_| {
        let next =
            reviewing.with(|review| next_where(review, ply.get(), |one| one.label.is_serious()));
        next.flatten().filter(|&next| next != ply.get())
    });
    let go_on =
        move || next_mistake.get_untracked().into_iter().for_each(|ply| access.go_to.run(ply));
    let can_retry = move || {
        reviewing.is_done() && reviewing.label(ply.get()).is_some_and(|label| label.is_error())
    };
    view! {
        <div class="review-card">
            {verdict} <div class="row">
                <Show when=can_retry>
                    <Button
                        look="primary"
                        icon=icons::LuRotateCcw
                        label=text.retry
                        on_press=move || retry.begin(ply.get_untracked())
                    />
                </Show>
                <Show when=move || next_mistake.get().is_some()>
                    <Button icon=icons::LuSkipForward label=text.next_mistake on_press=go_on />
                </Show>
            </div>
        </div>
    }
}
