//! The four seats of a bughouse table, by team.

use app::club::{Chair, Invitee, OpenTable};
use app::play::Player;
use app::{Level, calls};
use icondata_lu as icons;
use leptos::prelude::*;

use super::Club;
use crate::session::Session;
use crate::text::{name, t};
use crate::ui::{Binding, Button, IconButton, Show, Submitter, select};

/// Each team's places at the table: on the first board, and then on the second.
const TEAMS: [[usize; 2]; 2] = [[0, 3], [1, 2]];

#[component]
pub fn Seats(table: Memo<OpenTable>) -> impl IntoView {
    let (text, club, session) = (&t().club, Club::get(), Session::get());
    let id = table.read_untracked().id;
    let is_seated = Memo::new(move |_| session.me().is_some_and(|me| table.read().seats(me.id)));
    let teams = (1..).zip(TEAMS).map(|(number, places)| {
        view! {
            <section class="team" aria-label=text.team(number)>
                <h2>{text.team(number)}</h2>
                {places.map(|place| view! { <SeatCard table place is_seated /> })}
            </section>
        }
    });
    view! {
        <div class="teams">{teams.collect_view()}</div>
        <Show when=move || is_seated.get() && table.read().waits_for_start()>
            <Button
                look="primary large"
                icon=icons::LuPlay
                label=text.start_match
                disabled=Signal::derive(move || !table.read().is_full())
                busy=club.busy()
                on_press=move || club.attempt(calls::club::start_table(id))
            />
            <Show when=move || !table.read().away.is_empty()>
                <p class="note" role="status">
                    {text.someone_is_away}
                </p>
            </Show>
        </Show>
    }
}

#[component]
fn SeatCard(table: Memo<OpenTable>, place: usize, is_seated: Memo<bool>) -> impl IntoView {
    let (text, club, session) = (&t().club, Club::get(), Session::get());
    let (id, host) = table.with_untracked(|table| (table.id, table.host.id));
    let chair = Memo::new(move |_| table.read().chairs.get(place).cloned().unwrap_or(Chair::Empty));
    let me = Memo::new(move |_| session.me().map(|me| me.id));
    let is_mine = move || me.get().is_some_and(|me| chair.read().is_taken_by(me));
    let submitter = Submitter::for_list();
    let assign = move |to| calls::club::assign_seat(id, place, to);
    let is_away =
        move || chair.read().person().is_some_and(|it| table.read().away.contains(&it.id));
    let holder = move || match (chair.get(), me.get() == Some(host)) {
        (Chair::Empty | Chair::Taken(Player::Bot(_)), true) => {
            let value = Signal::derive(move || match chair.get() {
                Chair::Taken(Player::Bot(bot)) => Invitee::Bot(bot),
                _ => Invitee::Anyone,
            });
            let options = move || {
                let bots = Level::all()
                    .map(|level| (Invitee::Bot(level.into()), text.built_in_bot(level)));
                [(Invitee::Anyone, text.free_seat.to_owned())].into_iter().chain(bots).collect()
            };
            select(
                text.seats[place],
                Binding { value, set: Callback::new(move |to| submitter.submit(assign(to), drop)) },
                options,
            )
        }
        (chair, is_host) => {
            let words = match &chair {
                Chair::Empty => text.free_seat.to_owned(),
                Chair::Reserved(person) => text.kept_for(&name(person)),
                Chair::Taken(player) => {
                    session.name_in(table.read_untracked().terms.variant, player)
                }
            };
            let free = (is_host && !is_mine()).then(|| {
                view! {
                    <IconButton
                        icon=icons::LuX
                        label=text.free_the_seat
                        busy=club.busy()
                        on_press=move || club.attempt(assign(Invitee::Anyone))
                    />
                }
            });
            view! {
                <p class="field">
                    {text.seats[place]} <strong>{words}</strong>
                    {move || {
                        is_away().then(|| view! { <span class="problem">{t().game.away}</span> })
                    }}
                </p>
                {free}
            }
            .into_any()
        }
    };
    let sit = move || {
        club.attempt(async move { calls::club::join_table(id, Some(place), None).await.map(drop) })
    };
    view! {
        <div class="seat" class:mine=is_mine role="group" aria-label=text.seats[place]>
            <i
                class=if place.is_multiple_of(2) { "piece wK" } else { "piece bK" }
                aria-hidden="true"
            ></i>
            {holder}
            <Show when=move || is_seated.get() && !is_mine() && table.read().waits_for_start()>
                <IconButton
                    icon=icons::LuArrowLeftRight
                    label=text.sit_here
                    busy=club.busy()
                    on_press=sit
                />
            </Show>
        </div>
    }
}
