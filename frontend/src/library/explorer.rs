//! What the library's games played in the position on the board.

use app::calls;
use app::library::{
    Exploration, ExploredMove, Filter, GameRow, NameKind, PositionFilter, Scope, Tally,
};
use icondata_lu as icons;
use leptos::prelude::*;
use rules::{Position, UciMove};

use super::filters::{NameField, color_picker};
use super::{CollectionList, pairing, score};
use crate::addresses::{library_address, library_game_address};
use crate::browser;
use crate::on_demand::on_demand;
use crate::text::t;
use crate::ui::{IconButton, Show, bind, fetch, loaded, settled};

const KEY: &str = "rookery.explorer";

pub fn explorer(position: Memo<Position>, on_move: Callback<UciMove>) -> AnyView {
    let props = (position, on_move);
    on_demand!(explorer, props: (Memo<Position>, Callback<UciMove>), |(position, on_move)| {
        view! { <Explorer position on_move /> }
    })
}

#[component]
fn Explorer(position: Memo<Position>, on_move: Callback<UciMove>) -> impl IntoView {
    let (text, collections) = (&t().library, CollectionList::watch());
    let scope = RwSignal::new(browser::load::<Scope>(KEY));
    Effect::new(move || browser::save(KEY, &scope.get()));
    collections.drop_deleted(bind!(scope.collection));
    let is_narrowed = move || *scope.read() != Scope::default();
    let narrowing = RwSignal::new(untrack(is_narrowed));
    let asked = settled(move || (position.read().fen(), position.read().variant(), scope.get()));
    let found = fetch(move || {
        let (fen, variant, scope) = asked.get();
        async move {
            let found = calls::library::explore(fen.clone(), variant, scope.clone()).await?;
            Ok((
                found,
                Filter {
                    position: Some(PositionFilter { fen, variant, next: None }),
                    ..scope.into()
                },
            ))
        }
    });
    let show = move |(found, filter): (Exploration, Filter)| {
        let fen = filter.position.as_ref().map(|position| position.fen.clone());
        // An answer stays in view until the next arrives, but its moves are then not to be played.
        let is_current = StoredValue::new(fen.clone());
        let play = move |uci| {
            (is_current.get_value() == Some(position.read_untracked().fen()))
                .then(|| on_move.run(uci))
        };
        let row = |ExploredMove { san, uci, tally }| {
            let mut filter = filter.clone();
            filter.position.iter_mut().for_each(|position| position.next = Some(uci));
            view! {
                <li>
                    <button type="button" on:click=move |_| _ = play(uci)>
                        {san.clone()}
                    </button>
                    <a href=library_address(&filter) aria-label=text.games_with(tally.games, &san)>
                        {text.number(tally.games)}
                    </a>
                    <ResultBar tally />
                </li>
            }
        };
        let game = |row: GameRow| {
            let names = pairing(&row.players);
            let year = row.date.map(|date| date.number() / 10_000);
            view! {
                <li>
                    <a href=library_game_address(row.id, fen.as_ref())>
                        <span>{names}</span>
                        <b>{score(row.result)}</b>
                        <small>{year}</small>
                    </a>
                </li>
            }
        };
        if found.tally.games == 0 {
            return view! {
                <p class="muted nothing">
                    {text.unexplored} " " <a href="/import">{text.import_some}</a>
                </p>
            }
            .into_any();
        }
        view! {
            <ul class="branches" aria-label=text.moves_played>
                {found.moves.into_iter().map(row).collect_view()}
                <li class="total">
                    <span>{text.total}</span>
                    <a href=library_address(&filter) aria-label=text.games_here(found.tally.games)>
                        {text.number(found.tally.games)}
                    </a>
                    <ResultBar tally=found.tally />
                </li>
            </ul>
            <ul class="top-games" aria-label=text.top_games>
                {found.top_games.into_iter().map(game).collect_view()}
            </ul>
        }
        .into_any()
    };
    view! {
        <section class="explorer" aria-label=t().general.explorer>
            <div class="explorer-head">
                <span>{text.move_column}</span>
                <span>{text.games}</span>
                <span>{text.results_column}</span>
                <IconButton
                    icon=icons::LuListFilter
                    label=text.narrow
                    pressed=Signal::derive(move || narrowing.get() || is_narrowed())
                    on_press=move || narrowing.set(!narrowing.get_untracked())
                />
            </div>
            <Show when=move || narrowing.get()>
                <div class="scope">
                    {collections.picker(bind!(scope.collection))}
                    <NameField kind=NameKind::Player text=bind!(scope.player) />
                    {color_picker(bind!(scope.color))}
                </div>
            </Show>
            {loaded(found, show)}
        </section>
    }
}

/// Shares of the games that have a result.
#[component]
fn ResultBar(tally: Tally) -> impl IntoView {
    let decided = u64::from(tally.white + tally.draws + tally.black).max(1);
    let shares = [tally.white, tally.draws, tally.black]
        .map(|games| (u64::from(games) * 200 + decided) / (2 * decided));
    let parts = shares.map(|share| view! {
        <span style:flex-grow=share.to_string()>{(share >= 17).then(|| format!("{share}%"))}</span>
    });
    let words = t().library.results(tally);
    view! {
        <div class="result-bar" role="img" aria-label=words.clone() title=words>
            {parts}
        </div>
    }
}
