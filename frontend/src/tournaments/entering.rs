//! A director's ways to enter players.

use app::play::Player;
use app::tournament::{self, Action, Format};
use app::{Bot, Level, calls};
use leptos::prelude::*;
use rules::Variant;

use super::Hall;
use crate::session::Session;
use crate::socket::Socket;
use crate::text::{name, t};
use crate::ui::{Binding, Button, Form, Show, SubmitButton, Submitter, fetch, select};

#[component]
pub fn Entering() -> impl IntoView {
    let (text, hall, session, submitter) =
        (&t().directing, Hall::get(), Session::get(), Submitter::for_form());
    let list = RwSignal::new(String::new());
    let enter = move |who| hall.act(submitter, Action::Enter(who), || ());
    let paste = move || {
        hall.act(
            submitter,
            Action::Enter(tournament::Entering::List(list.get_untracked())),
            move || _ = list.try_set(String::new()),
        )
    };
    let variant = hall.memo(|view| view.settings.variant);
    let bots = move || {
        let variant = variant.get();
        let personas =
            session.personas().into_iter().filter(|_| variant == Variant::Standard).map(Bot::from);
        let levels = Level::all().filter(|level| {
            variant.has_drops() || !level.needs_stockfish() || !session.lacks_stockfish()
        });
        let named = personas.chain(levels.map(Bot::from)).map(|bot| {
            (
                Some(bot),
                format!(
                    "{} · {}",
                    session.name_in(variant, &Player::Bot(bot)),
                    t().bots.figure(bot)
                ),
            )
        });
        [(None, "…".to_owned())].into_iter().chain(named).collect()
    };
    let bot = RwSignal::new(None);
    let add_bot = move || {
        bot.get_untracked().into_iter().for_each(|bot| enter(tournament::Entering::Bot(bot)))
    };
    view! {
        <section class="card stack screen-only">
            <h2>{text.add_players}</h2>
            <div class="row">
                <Show when=move || {
                    hall.own.read().is_none()
                }>{hall.button(submitter, text.play_too, "", Action::Join)}</Show>
            </div>
            <Show when=move || session.standing().is_organiser>
                <People submitter />
            </Show>
            <div class="row end">
                <div class="grow">{select(text.bot, Binding::of(bot), bots)}</div>
                <Button
                    label=text.add_bot
                    disabled=Signal::derive(move || bot.read().is_none())
                    busy=submitter.busy
                    on_press=add_bot
                />
            </div>
            <Show when=move || hall.format() != Format::Arena>
                <Form look="stack rulings" submitter on_submit=paste>
                    <label class="field">
                        {text.list}
                        <textarea
                            bind:value=list
                            required
                            rows="3"
                            placeholder=text.list_example
                            spellcheck="false"
                        ></textarea>
                    </label>
                    <div>
                        <SubmitButton submitter label=text.add_names />
                    </div>
                </Form>
            </Show>
            {submitter.problem()}
        </section>
    }
}

#[component]
fn People(submitter: Submitter) -> impl IntoView {
    let (text, hall, news) = (&t().directing, Hall::get(), Socket::get().news);
    let roll = fetch(move || {
        news.lobby.track();
        calls::organiser::people(String::new())
    });
    let outside = Memo::new(move |_| {
        let roll = roll.get().and_then(Result::ok).unwrap_or_default().into_iter();
        roll.filter(|entry| hall.view.read().entry_of(entry.person.id).is_none())
            .collect::<Vec<_>>()
    });
    let here = move || {
        outside
            .read()
            .iter()
            .filter(|entry| entry.is_here && !entry.standing.is_organiser)
            .map(|entry| entry.person.id)
            .collect::<Vec<_>>()
    };
    let enter = move |people| {
        hall.act(submitter, Action::Enter(tournament::Entering::People(people)), || ())
    };
    let options = move || {
        [(None, "…".to_owned())]
            .into_iter()
            .chain(
                outside.get().into_iter().map(|entry| (Some(entry.person.id), name(&entry.person))),
            )
            .collect()
    };
    let chosen = RwSignal::new(None);
    let is_chosen =
        move || outside.read().iter().any(|entry| Some(entry.person.id) == chosen.get());
    view! {
        <Show when=move || !here().is_empty()>
            <Button
                label=move || text.add_present(here().len())
                busy=submitter.busy
                on_press=move || enter(untrack(here))
            />
        </Show>
        <div class="row end">
            <div class="grow">{select(text.person, Binding::of(chosen), options)}</div>
            <Button
                label=text.add_person
                disabled=Signal::derive(move || !is_chosen())
                busy=submitter.busy
                on_press=move || enter(Vec::from_iter(chosen.get_untracked()))
            />
        </div>
    }
}
