//! What the library's games played in the position on the board.

use app::calls;
use app::library::{
    Exploration, ExploredMove, Filter, GameRow, LaxDate, NameKind, PositionFilter, Scope, Tally,
};
use icondata_lu as icons;
use leptos::prelude::*;
use model::analysis::explorer::{self, worst};
use rules::{Position, UciMove};

use super::filters::color_picker;
use super::{CollectionList, NameField, pairing, score};
use crate::addresses::{library_address, library_game_address};
use crate::browser;
use crate::navigation::Navigator;
use crate::on_demand::on_demand;
use crate::text::t;
use crate::ui::{IconButton, Show, Switch, bind, fetch, loaded, parsed_field, settled};

const KEY: &str = "rookery.explorer";

pub fn explorer(position: Memo<Position>, on_move: Callback<UciMove>) -> AnyView {
    let props = (position, on_move);
    on_demand!(explorer, props: (Memo<Position>, Callback<UciMove>), |(position, on_move)| {
        view! { <Explorer position on_move /> }
    })
}

/// The games that the address names, or else those that were chosen last.
fn scope() -> RwSignal<Scope> {
    let Filter { player, color, .. } = untrack(|| Filter::from_pairs(Navigator::get().query()));
    if !player.is_empty() {
        return RwSignal::new(Scope { player, color, ..Scope::default() });
    }
    let scope = RwSignal::new(browser::load::<Scope>(KEY));
    Effect::new(move || browser::save(KEY, &scope.get()));
    scope
}

fn describe(scope: &Scope, collections: CollectionList) -> String {
    let (text, player) = (&t().library, scope.player.trim().trim_matches('"'));
    let date = |date: Option<LaxDate>| date.map(String::from).unwrap_or_default();
    let parts = [
        (!player.is_empty()).then(|| text.player_as(player, scope.color)),
        scope.collection.and_then(|id| Some(collections.name(&collections.find(id)?))),
        scope.from.or(scope.to).map(|_| format!("{} – {}", date(scope.from), date(scope.to))),
    ];
    let parts: Vec<_> = parts.into_iter().flatten().collect();
    if parts.is_empty() { text.all_games.into() } else { parts.join(" · ") }
}

/// `1953–2021`, or one year.
fn years(first: LaxDate, last: LaxDate) -> String {
    let [first, last] = [first, last].map(|date| date.number() / 10_000);
    if first == last { last.to_string() } else { format!("{first}–{last}") }
}

#[component]
fn Explorer(position: Memo<Position>, on_move: Callback<UciMove>) -> impl IntoView {
    let (text, collections) = (&t().library, CollectionList::watch());
    let scope = scope();
    collections.drop_deleted(bind!(scope.collection));
    let is_narrowed = move || *scope.read() != Scope::default();
    let narrowing = RwSignal::new(false);
    let asked = settled(move || (position.read().fen(), position.read().variant(), scope.get()));
    let found = fetch(move || {
        let (fen, variant, mut scope) = asked.get();
        scope.variations &= scope.collection.is_some();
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
        let side = filter.color.filter(|_| !filter.player.trim().is_empty());
        let weak =
            side.and_then(|side| Some((worst(&found.moves, found.tally, side)?.clone(), side)));
        let weakness = weak.as_ref().and_then(|(weak, side)| {
            let words =
                text.scores_worst(&weak.san, explorer::score(weak.tally, *side)?, weak.tally.games);
            Some(view! { <p class="weakness">{words}</p> })
        });
        let row = |ExploredMove { san, uci, tally, rating, first, last }| {
            let is_weak = weak.as_ref().is_some_and(|(weak, _)| weak.uci == uci);
            let dates = first.zip(last);
            let mut filter = filter.clone();
            filter.position.iter_mut().for_each(|position| position.next = Some(uci));
            view! {
                <li class:weak=is_weak>
                    <button type="button" on:click=move |_| _ = play(uci)>
                        {san.clone()}
                    </button>
                    <a href=library_address(&filter) aria-label=text.games_with(tally.games, &san)>
                        {text.number(tally.games)}
                    </a>
                    <ResultBar tally />
                    <small>
                        {rating.map(|_| view! { <span class="unseen">{text.mean_rating}</span> })}
                        {rating}
                    </small>
                    <small title=dates
                        .map(|(first, last)| {
                            text.played_between(first, last)
                        })>{dates.map(|(first, last)| years(first, last))}</small>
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
            {weakness}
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
            <div class="explorer-scope">
                <p>{move || scope.with(|scope| describe(scope, collections))}</p>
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
                    {parsed_field(text.from_date, text.date_example, bind!(scope.from))}
                    {parsed_field(text.to_date, text.date_example, bind!(scope.to))}
                    <Show when=move || scope.read().collection.is_some()>
                        <Switch label=text.with_variations on=bind!(scope.variations) />
                    </Show>
                </div>
            </Show>
            <div class="explorer-head">
                <span>{text.move_column}</span>
                <span>{text.games}</span>
                <span>{text.results_column}</span>
                <span title=text.mean_rating>{text.rating_column}</span>
                <span>{text.years_column}</span>
            </div>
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
