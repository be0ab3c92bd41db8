//! The club's games: pausing them all, and ruling on one.

use app::play::{GameSummary, Player};
use app::{GameId, calls};
use icondata_lu as icons;
use leptos::prelude::*;
use rules::GameResult;

use super::reports::ChatRecord;
use super::{Desk, full_name};
use crate::addresses::game_address;
use crate::library::score;
use crate::text::t;
use crate::ui::{
    Binding, Button, Dialog, For, Form, IconButton, Show, SubmitButton, Submitter, Toasts,
    segmented,
};

fn title(game: &GameSummary) -> String {
    let name = |player: &Player| match player {
        Player::Person(person) => full_name(person),
        Player::Bot(bot) => t().game.bot(*bot),
    };
    let names: Vec<_> = game.info.seats().map(|(_, player)| name(player)).collect();
    match &names[..] {
        [a, b, c, d] => t().club.teams([a, b, c, d]),
        _ => t().game.versus(&names[0], &names[1]),
    }
}

#[component]
pub fn Games() -> impl IntoView {
    let (text, desk, toasts, submitter) =
        (&t().organiser, Desk::get(), Toasts::get(), Submitter::for_buttons());
    let games = desk.watch(calls::organiser::games);
    let games = move || games.get().unwrap_or_default();
    let is_held = move || games().iter().any(|game| game.is_held);
    let hold = move |held: bool| {
        desk.act(submitter, calls::organiser::hold_clocks(held), move |count| {
            toasts.show(text.held(count, held))
        })
    };
    let (chosen, ruling, reading) =
        (StoredValue::new(None::<GameSummary>), RwSignal::new(false), RwSignal::new(false));
    let row = move |game: GameSummary| {
        let state = game
            .ending
            .map_or(if game.is_held { t().game.paused } else { text.playing }, |ending| {
                result_name(ending.result)
            });
        let (name, href, game) = (title(&game), game_address(game.info.id), StoredValue::new(game));
        let open = move |dialog: RwSignal<bool>| {
            chosen.set_value(Some(game.get_value()));
            dialog.set(true);
        };
        view! {
            <li>
                <a class="grow" href=href>
                    {name.clone()}
                </a>
                <small>{state}</small>
                <IconButton
                    icon=icons::LuMessageCircle
                    label=text.read_chat
                    attr:aria-description=name.clone()
                    on_press=move || open(reading)
                />
                <IconButton
                    icon=icons::LuGavel
                    label=text.rule
                    attr:aria-description=name
                    on_press=move || open(ruling)
                />
            </li>
        }
    };
    let chosen_title = move || chosen.read_value().as_ref().map(title).unwrap_or_default();
    view! {
        <section class="card stack">
            <div class="row">
                <h2 class="grow">{text.games}</h2>
                <Button
                    icon=icons::LuPause
                    label=text.hold
                    busy=submitter.busy
                    on_press=move || hold(true)
                />
                <Show when=is_held>
                    <Button
                        look="primary"
                        icon=icons::LuPlay
                        label=text.release
                        busy=submitter.busy
                        on_press=move || hold(false)
                    />
                </Show>
            </div>
            <Show when=move || games().is_empty()>
                <p class="muted">{text.no_games}</p>
            </Show>
            <ul class="entries limited">
                <For
                    each=games
                    key=|game| (
                        game.info.id,
                        title(game),
                        game.is_held,
                        game.ending.map(|it| it.result),
                    )
                    children=row
                />
            </ul>
        </section>
        <Dialog open=ruling title=chosen_title>
            {chosen
                .get_value()
                .map(|game| {
                    view! { <RulingForm game=game.info.id is_rated=game.info.rated open=ruling /> }
                })}
        </Dialog>
        <Dialog open=reading title=chosen_title>
            {chosen.get_value().map(|game| view! { <ChatRecord game=game.info.id /> })}
        </Dialog>
    }
}

fn result_name(result: GameResult) -> &'static str {
    if result == GameResult::Unknown { t().organiser.aborted } else { score(result) }
}

#[component]
fn RulingForm(game: GameId, is_rated: bool, open: RwSignal<bool>) -> impl IntoView {
    let (text, desk, submitter, result) =
        (&t().organiser, Desk::get(), Submitter::for_form(), RwSignal::new(None));
    let results =
        [GameResult::WhiteWins, GameResult::Draw, GameResult::BlackWins, GameResult::Unknown];
    let submit = move || {
        if let Some(result) = result.get_untracked() {
            desk.act(submitter, calls::organiser::adjudicate(game, result), move |()| {
                _ = open.try_set(false)
            });
        }
    };
    view! {
        <Form look="stack" submitter on_submit=submit>
            {segmented(
                "results",
                text.result,
                Binding::of(result),
                results.map(|result| (Some(result), result_name(result))),
            )}
            {is_rated.then(|| view! { <p class="muted">{text.ratings_follow}</p> })}
            {submitter.problem()}
            <SubmitButton
                submitter
                look="primary"
                label=text.give_result
                disabled=Signal::derive(move || result.get().is_none())
            />
        </Form>
    }
}
