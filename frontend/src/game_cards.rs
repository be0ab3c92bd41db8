use app::GameId;
use app::play::{GameSummary, PGN_PATH};
use icondata_lu as icons;
use leptos::prelude::*;
use rules::game::Seat;
use rules::{Color, Variant};

use crate::addresses::game_address;
use crate::board::Diagram;
use crate::browser;
use crate::session::Session;
use crate::text::t;
use crate::ui::{For, IconLink, LinkButton};

type More = Callback<(GameId, Option<Color>), AnyView>;

#[component]
pub fn GameCards(
    #[prop(into)] games: Signal<Vec<GameSummary>>,
    /// What to add about a game, given the viewer's side in it.
    #[prop(optional)]
    more: Option<More>,
) -> impl IntoView {
    view! {
        <ul class="cards">
            <For each=move || games.get() key=|game| game.info.id let:first>
                <GameCard
                    more
                    game=Memo::new(move |_| {
                        games
                            .read()
                            .iter()
                            .find(|game| game.info.id == first.info.id)
                            .unwrap_or(&first)
                            .clone()
                    })
                />
            </For>
        </ul>
    }
}

/// A game, with the way into it.
#[component]
fn GameCard(game: Memo<GameSummary>, more: Option<More>) -> impl IntoView {
    let (text, session) = (&t().history, Session::get());
    let GameSummary { info, ending, .. } = game.get_untracked();
    let me = Memo::new(move |_| session.me().map(|me| me.id));
    let seat = move || {
        let (info, me) = (&game.read().info, me.get()?);
        info.seat_of(me).filter(|seat| !info.holds(me, seat.opposite()))
    };
    let own = move || seat().map(Seat::team);
    let title = move || {
        let info = &game.read().info;
        let names: Vec<_> =
            info.seats().map(|(_, player)| session.name_in(info.variant, player)).collect();
        match (&names[..], &info.boards[0]) {
            ([a, b, c, d], _) => t().club.teams([a, b, c, d]),
            _ if info.names != [None, None] => {
                let name = |color| {
                    info.given_name(color)
                        .map_or_else(|| t().board.color(color), ToString::to_string)
                };
                t().game.versus(&name(Color::White), &name(Color::Black))
            }
            (_, board) if board.white.person().is_some() && board.white == board.black => {
                t().setup.mode_name(model::setup::Mode::OneScreen)
            }
            _ => t().game.versus(&names[0], &names[1]),
        }
    };
    let is_mine = move || {
        me.get().is_some_and(|me| {
            game.with(|game| game.info.creator == me || game.info.seat_of(me).is_some())
        })
    };
    let is_awaited = move || {
        me.get()
            .is_some_and(|me| game.with(|game| game.info.is_between_people() && game.awaits(me)))
    };
    let status = move || match ending {
        Some(ending) => text.finished(
            &t().game.verdict(ending.result, own()),
            &t().game.ending_name(ending.reason),
        ),
        None if is_awaited() => text.your_turn.to_owned(),
        None if is_mine() && game.read().info.is_between_people() => text.their_turn.to_owned(),
        None => text.in_progress.to_owned(),
    };
    let label = move || match ending {
        Some(_) => text.replay,
        None if is_mine() => text.resume,
        None => t().club.watch,
    };
    let diagram = move || {
        let GameSummary { fen, last_move, .. } = game.get();
        view! { <Diagram fen last_move orientation=own().unwrap_or(Color::White) /> }
    };
    let href = game_address(info.id);
    view! {
        <li class="card game-card" class:awaited=is_awaited>
            <a href=href.clone() tabindex="-1" aria-hidden="true">
                {diagram}
            </a>
            <div>
                <h3>{title}</h3>
                <p class:accent=ending.is_none()>{status}</p>
                <p class="muted">
                    {move || {
                        text.details(game.read().plies.div_ceil(2), info.time_control, info.rated)
                    }}
                </p>
                {(info.variant != Variant::Standard)
                    .then(|| view! { <p class="muted">{t().setup.variant_name(info.variant)}</p> })}
                <p class="muted">{browser::local_time(info.started_at)}</p>
                {move || more.map(|more| more.run((info.id, own())))}
                <div class="row">
                    <LinkButton href label />
                    <IconLink
                        icon=icons::LuDownload
                        label=t().game.download
                        href=format!("{PGN_PATH}?game={}", info.id)
                    />
                </div>
            </div>
        </li>
    }
}
