//! The game as a whole: how well each side played, and what decided it.

use leptos::prelude::*;
use model::review::moves::next_where;
use rules::Color;
use rules::review::{Label, MoveReview, Phase};

use super::LabelBadge;
use super::panel::Panel;
use crate::board::piece_class;
use crate::text::t;
use crate::ui::Show;

#[component]
pub fn Accuracies(panel: Panel) -> impl IntoView {
    let text = &t().review;
    let side = move |color: Color| {
        let summary = move || panel.reviewing.with(|review| review.summary(color, None)).flatten();
        view! {
            <p class="side">
                <i class=piece_class(color.king()) role="img" aria-label=t().board.color(color)></i>
                <strong>
                    {move || {
                        summary().map_or_else(|| "–".into(), |one| text.percent(one.accuracy))
                    }}
                </strong>
            </p>
        }
    };
    view! {
        <div class="review-head" role="group" aria-label=text.accuracy>
            {side(Color::White)}
            <small aria-hidden="true">{text.accuracy}</small>
            {side(Color::Black)}
        </div>
    }
}

#[component]
pub fn Moments(panel: Panel) -> impl IntoView {
    let (text, Panel { reviewing, access, .. }) = (&t().review, panel);
    let moment = move |index: usize| {
        let (ply, one) = (index + 1, reviewing.with_move(index + 1, MoveReview::clone)?);
        Some(view! {
            <li>
                <button type="button" on:click=move |_| access.go_to.run(ply)>
                    <LabelBadge label=one.label />
                    <strong>{panel.name_of(ply)}</strong>
                    <small class="grow">
                        {one
                            .reason
                            .map(|reason| t().insights.kind(Some((reason.lapse, reason.motif()))))}
                    </small>
                    <small>{text.swing(one.before, one.after)}</small>
                </button>
            </li>
        })
    };
    let list = move || {
        let moments = reviewing.with(|review| review.moments()).unwrap_or_default();
        if moments.is_empty() {
            return view! { <p class="muted">{text.no_moments}</p> }.into_any();
        }
        view! { <ul aria-label=text.moments>{moments.into_iter().map(moment).collect_view()}</ul> }
            .into_any()
    };
    view! {
        <div class="review-moments">
            <h2>{text.moments}</h2>
            {list}
        </div>
    }
}

#[component]
pub fn Summary(panel: Panel) -> impl IntoView {
    let (text, Panel { reviewing, access, .. }) = (&t().review, panel);
    let count = move |label: Label, color: Color| {
        let count =
            Memo::new(move |_| reviewing.with(|review| review.count(color, label)).unwrap_or(0));
        let go_to_next = move |_| {
            let is_one = |one: &MoveReview| (one.mover, one.label) == (color, label);
            let next =
                untrack(|| reviewing.with(|review| next_where(review, access.ply.get(), is_one)));
            next.flatten().into_iter().for_each(|ply| access.go_to.run(ply));
        };
        view! {
            <td>
                <button
                    type="button"
                    disabled=move || count.get() == 0
                    aria-label=move || {
                        text.go_to_label(color, &t().labels.name(label), count.get())
                    }
                    on:click=go_to_next
                >
                    {count}
                </button>
            </td>
        }
    };
    let counts = Label::ALL.map(|label| {
        view! {
            <tr>
                <th scope="row">
                    <LabelBadge label attr:aria-hidden="true" />
                    {t().labels.name(label)}
                </th>
                {Color::ALL.map(|color| count(label, color))}
            </tr>
        }
    });
    let figures = move |phase: Option<Phase>| {
        let summaries =
            reviewing.with(|review| Color::ALL.map(|color| review.summary(color, phase)))?;
        let cells = summaries.map(|summary| {
            view! {
                <td title=summary
                    .map(|one| {
                        text.phase_figures(one.accuracy, one.average_loss)
                    })>
                    {summary.map_or_else(|| "–".into(), |one| text.percent(one.accuracy))} " "
                    <small>{summary.map(|one| one.average_loss)}</small>
                </td>
            }
        });
        let name = phase.map_or_else(|| text.whole_game.into(), |phase| text.phase(phase));
        summaries.iter().any(Option::is_some).then(|| {
            view! {
                <tr>
                    <th scope="row">{name}</th>
                    {cells}
                </tr>
            }
        })
    };
    let head = |title: &'static str| {
        view! {
            <thead>
                <tr>
                    <th scope="col">{title}</th>
                    {Color::ALL
                        .map(|color| view! { <th scope="col">{t().board.color(color)}</th> })}
                </tr>
            </thead>
        }
    };
    let has_moved = move |color: Color| {
        reviewing.with(|review| review.summary(color, None)).flatten().is_some()
    };
    let has_figures = move || has_moved(Color::White) || has_moved(Color::Black);
    view! {
        <table class="review-table">{head(text.moves)} <tbody>{counts}</tbody></table>
        <Show when=has_figures>
            <table class="review-table">
                {head(text.by_phase)}
                <tbody>
                    {move || figures(None)} {move || Phase::ALL.map(|phase| figures(Some(phase)))}
                </tbody>
            </table>
            <p class="muted">{text.average_loss_help}</p>
        </Show>
    }
}
