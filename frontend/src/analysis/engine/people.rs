//! What players of a chosen rating would play, beside the engine's lines.

use app::add_ons::AddOn;
use app::analysis::PeoplesMoves;
use app::{Error, calls};
use leptos::prelude::*;
use rules::UciMove;

use super::Engine;
use crate::add_ons::AddOnOffer;
use crate::session::Session;
use crate::text::t;
use crate::ui::{Binding, Button, Dialog, Show, fetch, select, settled};

const SHOWN_MOVES: usize = 5;

#[component]
pub fn People(engine: Engine) -> impl IntoView {
    let (text, session, is_offered) = (&t().bots, Session::get(), RwSignal::new(false));
    let offer = move || {
        view! {
            <Show when=move || session.standing().is_organiser>
                <li>
                    <Button
                        look="quiet"
                        label=text.people_offer
                        on_press=move || is_offered.set(true)
                    />
                    <Dialog open=is_offered title=text.people_offer>
                        <AddOnOffer add_on=AddOn::Maia />
                    </Dialog>
                </li>
            </Show>
        }
    };
    view! {
        <Show when=move || session.has_nets() fallback=offer>
            <Moves engine />
        </Show>
    }
}

#[component]
fn Moves(engine: Engine) -> impl IntoView {
    let (text, session, study) = (&t().bots, Session::get(), engine.study);
    let nets = move || session.with(|overview| overview.nets.clone()).unwrap_or_default();
    let rating = Memo::new(move |_| {
        let own = session.with(|overview| overview.strength).flatten().map(|it| it.points);
        let wanted = engine.choices.read().rating.or(own).unwrap_or(1500);
        nets().into_iter().min_by_key(|net| net.abs_diff(wanted)).unwrap_or(wanted)
    });
    let asked = settled(move || engine.question.get());
    let answer = fetch(move || {
        let (question, rating) = (asked.get(), rating.get());
        async move {
            let about = question.ok_or(Error::AlreadyOver)?;
            let found =
                calls::analysis::predict(rating, about.fen.clone(), about.moves.clone()).await?;
            Ok((about, found))
        }
    });
    let button = move |(uci, percent): (UciMove, u8)| {
        let position = study.position.get_untracked();
        Some(view! {
            <button
                type="button"
                on:click=move |_| study.change(|replay| replay.play_all(&[uci], 1))
            >
                {position.san(position.judge(uci).ok()?)}
                " "
                <small>{percent} "%"</small>
            </button>
        })
    };
    let moves = move || {
        let (about, PeoplesMoves { moves, .. }) = answer.get()?.ok()?;
        (Some(about) == engine.question.get())
            .then(|| moves.into_iter().take(SHOWN_MOVES).map(button).collect_view())
    };
    let chosen = Binding {
        value: rating.into(),
        set: Callback::new(move |rating| engine.choices.write().rating = Some(rating)),
    };
    view! {
        <li class="people" title=text.people_help>
            {select(
                text.people,
                chosen,
                move || nets().into_iter().map(|net| (net, net.to_string())).collect(),
            )}
            <div>{moves}</div>
        </li>
    }
}
