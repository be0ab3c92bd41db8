//! The games or the moves behind a figure.

use app::calls;
use app::review::{Finding, Findings, Focus, Slice};
use leptos::prelude::*;
use model::review::moves::numbered;
use rules::Position;

use super::{nothing, slice_name};
use crate::addresses::review_address;
use crate::board::Diagram;
use crate::library::pairing;
use crate::review::LabelBadge;
use crate::text::t;
use crate::ui::{Dialog, For, Pager, fetch, loaded};

#[component]
pub fn FindingsDialog(focus: Memo<Focus>, opened: RwSignal<Option<Slice>>) -> impl IntoView {
    let dialog = move |slice: Slice| {
        let (open, title) = (RwSignal::new(true), slice_name(&slice));
        Effect::watch(move || open.track(), move |(), _, _| opened.set(None), false);
        view! {
            <Dialog open title look="wide">
                <List focus slice=slice.clone() />
            </Dialog>
        }
    };
    view! { <For each=move || opened.get() key=Clone::clone children=dialog /> }
}

#[component]
fn List(focus: Memo<Focus>, slice: Slice) -> impl IntoView {
    let page = RwSignal::new(0);
    let answer = fetch(move || calls::insights::findings(focus.get(), slice.clone(), page.get()));
    let pages = Signal::derive(move || {
        let total = answer.with(|answer| Some(answer.as_ref()?.as_ref().ok()?.total));
        total.unwrap_or(0).div_ceil(Findings::PER_PAGE)
    });
    let show = |Findings { found, .. }| {
        if found.is_empty() {
            return nothing(t().insights.nothing_found);
        }
        view! { <ul class="findings">{found.into_iter().map(entry).collect_view()}</ul> }.into_any()
    };
    view! {
        {loaded(answer, show)}
        <Pager page pages on_turn=Callback::new(move |turned| page.set(turned)) />
    }
}

fn entry(Finding { game, side, accuracy, moment, label }: Finding) -> impl IntoView {
    let text = &t().insights;
    let href = review_address(game.id, side, moment.as_ref().map(|moment| moment.ply));
    let played = moment.and_then(|moment| {
        let before = Position::from_fen(&moment.fen, game.variant).ok()?;
        let played = before.judge(moment.played).ok()?;
        Some((numbered(&before, played), before.after(played).fen(), moment.played))
    });
    let diagram = played
        .clone()
        .map(|(_, fen, uci)| view! { <Diagram fen orientation=side last_move=Some(uci) /> });
    let headline = played.map_or_else(|| text.outcome(game.result, side), |(words, ..)| words);
    let facts = [game.date.map(String::from), accuracy.map(|accuracy| text.accuracy_of(accuracy))];
    view! {
        <li>
            <a href=href>
                {diagram} <div>
                    <p class="headline">
                        {label.map(|label| view! { <LabelBadge label /> })} {headline}
                    </p>
                    <p>{pairing(&game.players)}</p>
                    <p class="muted">{game.opening.map(|opening| opening.name)}</p>
                    <p class="muted">
                        {facts.into_iter().flatten().collect::<Vec<_>>().join(" · ")}
                    </p>
                </div>
            </a>
        </li>
    }
}
