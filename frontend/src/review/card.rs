//! What the review says about the move on the board.

use leptos::prelude::*;
use model::analysis::lines::written;
use model::review::moves::next_where;
use rules::UciMove;
use rules::review::{Label, Lapse, MoveReview, Review};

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

    let is_error = move || reviewing.label(ply.get()).is_some_and(Label::is_error);
    let is_hidden = Memo::new(move |_| is_error() && !reviewing.is_revealed(ply.get()));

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
            let words = match panel.name_of(ply) {
                Some(_) => text.not_reached.to_owned(),
                None => overview(panel, retry),
            };
            return view! { <p class="lesson">{words}</p> }.into_any();
        };
        let is_hidden = is_hidden.get();
        let reason = |lapse| one.reason.as_ref().filter(|reason| reason.lapse == lapse);
        let why = reason(Lapse::Allowed).and_then(|reason| line(text.why, &reason.line));
        let missed = reason(Lapse::Missed).map(|missed| &missed.line);
        let better = one.better.as_ref().filter(|_| one.label.is_error()).map(|best| &best.line);
        let better = missed.or(better).filter(|_| !is_hidden);
        let better = better.and_then(|moves| line(text.better, moves));
        let merit = one.merit.as_ref().and_then(|merit| merit.reason.as_ref());
        let merit = merit.and_then(|reason| line(text.why, &reason.line));
        let sentence = sentence(&one, is_hidden);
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
                    )>{t().labels.name(one.label)}</span>
                </p>
                <small>{facts.into_iter().flatten().collect::<Vec<_>>().join(" · ")}</small>
            </div>
            {sentence.map(|sentence| view! { <p class="lesson">{sentence}</p> })}
            {move || {
                panel
                    .findability_at(ply)
                    .map(|found| {
                        view! {
                            <p class="muted">{text.findability(found.percent, found.rating)}</p>
                        }
                    })
            }}
            <div class="review-lines">{why} {merit} {better}</div>
        }
        .into_any()
    };
    let speak = move |&(_, is_hidden): &(usize, bool), _: Option<&(usize, bool)>, _| {
        let notable = reviewed
            .get_untracked()
            .filter(|one| one.label.glyph().is_some() || one.reason.is_some());
        if let Some(one) = notable {
            access.room.announcer.say(t().labels.name(one.label));
            access.room.announcer.say(sentence(&one, is_hidden).unwrap_or_default());
        }
    };
    Effect::watch(move || (ply.get(), is_hidden.get()), speak, false);

    let next_mistake = Memo::new(move |_| {
        let next =
            reviewing.with(|review| next_where(review, ply.get(), |one| one.label.is_serious()));
        next.flatten().filter(|&next| next != ply.get())
    });
    let go_on =
        move || next_mistake.get_untracked().into_iter().for_each(|ply| access.go_to.run(ply));
    let can_retry = move || reviewing.is_done() && is_hidden.get();
    let can_walk = move || {
        let is_flawless = |review: &Review| review.lessons(access.orientation.get()).is_empty();
        let is_pointless = reviewing.is_done() && reviewing.with(is_flawless) == Some(true);
        !is_hidden.get() && !is_pointless
    };
    let walk = move || {
        access.go_to.run(0);
        access.walk.set(Some(access.orientation.get_untracked()));
    };
    view! {
        <div class="review-card">
            {verdict} <div class="row">
                <Show when=can_retry>
                    <Button
                        look="primary"
                        label=text.retry
                        on_press=move || retry.begin(ply.get_untracked())
                    />
                </Show>
                <Show when=move || is_hidden.get()>
                    <Button
                        label=text.reveal
                        on_press=move || reviewing.reveal(ply.get_untracked())
                    />
                </Show>
                <Show when=can_walk>
                    <Button
                        look="primary"
                        label=t().game.walk
                        busy=Signal::derive(move || access.walk.read().is_some())
                        on_press=walk
                    />
                </Show>
                <Show when=move || next_mistake.get().is_some()>
                    <Button label=text.next_mistake on_press=go_on />
                </Show>
            </div>
        </div>
    }
}

/// While the better move is hidden, a sentence that would name it gives way to a hint.
fn sentence(reviewed: &MoveReview, is_hidden: bool) -> Option<String> {
    let words = match is_hidden {
        true => t().reasons.hint(reviewed),
        false => t().reasons.explanation(reviewed),
    };
    let preferred = reviewed.better.as_ref().filter(|_| reviewed.label == Label::Good);
    let preferred = preferred.map(|better| t().review.engine_prefers(&better.san));
    Some(words).filter(|words| !words.is_empty()).or(preferred)
}

/// What there is to say at the start position, about the side at the bottom of the board.
fn overview(Panel { reviewing, access, .. }: Panel, retry: Retry) -> String {
    let (text, side) = (&t().review, access.orientation.get());
    if let Some(side) = retry.has_nothing_to_walk() {
        return text.nothing_to_walk(side);
    }
    let figures = reviewing.with(|review| {
        let summary = review.summary(side, None).filter(|_| review.stage.has_final_labels())?;
        Some(text.overview(side, summary.accuracy, review.lessons(side).len() as u32))
    });
    match figures.flatten() {
        _ if access.walk.read().is_some() => text.walk_waits.into(),
        Some(figures) => figures,
        None if reviewing.is_done() => text.pick_a_move.into(),
        None => text.overview_waits.into(),
    }
}
