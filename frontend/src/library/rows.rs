use app::library::{Filter, GameRow, Page, Player, Thumbnail};
use icondata_lu as icons;
use leptos::prelude::*;
use model::picked::Picked;
use rules::{ByColor, GameResult, Variant};

use super::ordering::numbered;
use crate::addresses::{library_game_address, listed_game_address};
use crate::board::Diagram;
use crate::text::t;
use crate::ui::Icon;

pub fn player_name(player: &Player) -> String {
    player.name.clone().unwrap_or_else(|| t().library.unknown_player.into())
}

pub fn pairing(players: &ByColor<Player>) -> String {
    t().game.versus(&player_name(&players.white), &player_name(&players.black))
}

pub const fn score(result: GameResult) -> &'static str {
    match result {
        GameResult::Draw => "½-½",
        other => other.as_str(),
    }
}

/// Games to open, and with `picked` also to tick. `list` is the search that they are a page of.
#[component]
pub fn GameRows(
    rows: Vec<GameRow>,
    #[prop(optional)] picked: Option<RwSignal<Picked>>,
    #[prop(optional)] list: Option<Filter>,
) -> impl IntoView {
    let text = &t().library;
    let first = list
        .as_ref()
        .filter(|list| numbered(list).is_some())
        .map(|list| list.page * Page::ROWS + 1);
    let has_pairings = rows.iter().any(|row| row.thumbnail.is_none());
    let row = |(index, row): (u32, GameRow)| {
        let (id, players) = (row.id, &row.players);
        let side = |player: &Player| {
            view! {
                <span>
                    <strong>{player_name(player)}</strong>
                    " "
                    <small>{player.rating}</small>
                </span>
            }
        };
        let opening = match &row.opening {
            Some(opening) => format!("{} {}", opening.eco, opening.name),
            None if row.variant == Variant::Standard => String::new(),
            None => t().setup.variant_name(row.variant),
        };
        let annotated = row.annotated.then(|| {
            view! {
                <i role="img" aria-label=text.annotated title=text.annotated>
                    <Icon icon=icons::LuMessageSquareText />
                </i>
            }
        });
        let href = list
            .as_ref()
            .map_or_else(|| library_game_address(id, None), |list| listed_game_address(&row, list));
        let name = row.thumbnail.as_ref().map_or_else(
            || pairing(players),
            |it| it.title.clone().unwrap_or_else(|| text.position.into()),
        );
        let tick = picked.map(|picked| {
            view! {
                <label class="tick">
                    <input
                        type="checkbox"
                        aria-label=text.select_game(&name)
                        prop:checked=move || picked.read().has(id)
                        on:change:target=move |e| picked.write().set(id, e.target().checked())
                    />
                </label>
            }
        });
        let link = match row.thumbnail.clone() {
            Some(Thumbnail { study, fen, orientation, .. }) => {
                let named =
                    players.iter().any(|player| player.name.is_some()).then(|| pairing(players));
                let facts: Vec<_> = [study, named].into_iter().flatten().collect();
                view! {
                    <a class="titled" href=href>
                        <Diagram fen orientation />
                        <div>
                            <strong>{name}</strong>
                            <small>{facts.join(" · ")}</small>
                            <span class="length">
                                {(row.plies > 0).then(|| text.length(row.plies.div_ceil(2)))}
                                {annotated}
                            </span>
                        </div>
                    </a>
                }
                .into_any()
            }
            None => view! {
                <a href=href>
                    {side(&players.white)} {side(&players.black)}
                    <span class="score">{score(row.result)}</span>
                    <span class="length">{row.plies.div_ceil(2)} {annotated}</span>
                    <span class="opening" title=opening.clone()>
                        {opening.clone()}
                    </span> <span class="event" title=row.event.clone()>
                        {row.event.clone()}
                    </span> <span class="date">{row.date.map(String::from)}</span>
                </a>
            }
            .into_any(),
        };
        let number = first.map(|first| view! { <span class="place">{first + index}</span> });
        view! { <li>{tick} {number} {link}</li> }
    };
    let headings = text.columns.iter().map(|&heading| view! { <span>{heading}</span> });
    view! {
        <div class="card games" class:tickable=picked.is_some() class:numbered=first.is_some()>
            <div class="head" class:gone=!has_pairings aria-hidden="true">
                {headings.collect_view()}
            </div>
            <ul aria-label=text.games>{(0..).zip(rows).map(row).collect_view()}</ul>
        </div>
    }
}
