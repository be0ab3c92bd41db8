use app::library::{GameRow, Player};
use icondata_lu as icons;
use leptos::prelude::*;
use model::picked::Picked;
use rules::{ByColor, GameResult, Variant};

use crate::addresses::library_game_address;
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

/// Games to open, at `fen` if there is one, and with `picked` also to tick.
#[component]
pub fn GameRows(
    rows: Vec<GameRow>,
    #[prop(optional)] picked: Option<RwSignal<Picked>>,
    #[prop(optional_no_strip)] fen: Option<String>,
) -> impl IntoView {
    let text = &t().library;
    let row = |row: GameRow| {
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
        let href = library_game_address(id, fen.as_ref());
        let tick = picked.map(|picked| {
            view! {
                <label class="tick">
                    <input
                        type="checkbox"
                        aria-label=text.select_game(&pairing(players))
                        prop:checked=move || picked.read().has(id)
                        on:change:target=move |e| picked.write().set(id, e.target().checked())
                    />
                </label>
            }
        });
        view! {
            <li>
                {tick}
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
            </li>
        }
    };
    let headings = text.columns.iter().map(|&heading| view! { <span>{heading}</span> });
    view! {
        <div class="card games" class:tickable=picked.is_some()>
            <div class="head" aria-hidden="true">
                {headings.collect_view()}
            </div>
            <ul aria-label=text.games>{rows.into_iter().map(row).collect_view()}</ul>
        </div>
    }
}
