use app::play::{GameList, GameSummary};
use app::review::GameRef;
use app::{GameId, calls};
use icondata_lu as icons;
use leptos::prelude::*;
use leptos_router::hooks::query_signal;
use rules::Color;

use crate::addresses::{analysis_address, walk_address};
use crate::browser;
use crate::game_cards::GameCards;
use crate::navigation::Navigator;
use crate::review::accuracy_line;
use crate::setup::Launcher;
use crate::text::t;
use crate::ui::{Button, Empty, Pager, fetch, loaded};

#[component]
pub fn HistoryPage() -> impl IntoView {
    let (text, launcher, navigator) = (&t().history, Launcher::get(), Navigator::get());
    browser::set_title(t().general.history);
    let (number, set_number) = query_signal::<u32>("page");
    let page = Signal::derive(move || number.get().unwrap_or(1).saturating_sub(1));
    let list = fetch(move || calls::play::history(page.get()));
    let show = move |GameList { games, total }| {
        if total == 0 {
            return view! {
                <Empty icon=icons::LuHistory title=text.empty words=text.empty_help>
                    <Button look="primary" label=t().home.play on_press=move || launcher.repeat() />
                </Empty>
            }
            .into_any();
        }
        let pages = total.div_ceil(GameList::PAGE_SIZE);
        if page.get() >= pages {
            navigator.replace(&format!("/history?page={pages}"));
        }
        view! {
            <h2 class="unseen">{text.count(total)}</h2>
            <ReviewedCards games />
            <Pager page pages on_turn=Callback::new(move |page| set_number.set(Some(page + 1))) />
        }
        .into_any()
    };
    view! {
        <div class="page">
            <h1>{t().general.history}</h1>
            {loaded(list, show)}
        </div>
    }
}

/// Each reviewed game has its accuracy, and the way into its review.
#[component]
fn ReviewedCards(games: Vec<GameSummary>) -> impl IntoView {
    let ids = games.iter().map(|game| GameRef::Played(game.info.id));
    let ids = StoredValue::new(ids.collect::<Vec<_>>());
    let accuracies = fetch(move || calls::review::accuracies(ids.get_value()));
    let accuracy_of = move |game| {
        let at = ids.read_value().iter().position(|&id| id == GameRef::Played(game))?;
        *accuracies.read().as_ref()?.as_ref().ok()?.get(at)?
    };
    let more = Callback::new(move |(game, own): (GameId, Option<Color>)| {
        let (label, href) = match own {
            Some(side) => (t().game.walk, walk_address(game, side)),
            None => (t().game.review, analysis_address(game)),
        };
        let line = accuracy_of(game).map(|accuracy| {
            view! {
                <p>{accuracy_line(accuracy, own)}</p>
                <p>
                    <a class="link" href=href>
                        {label}
                    </a>
                </p>
            }
        });
        line.into_any()
    });
    view! { <GameCards games more /> }
}
