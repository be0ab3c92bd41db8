//! The page for a projector, and the one on which people follow what an organiser shows.

mod lesson;
mod live_boards;
mod tile;

use std::time::Duration;

use app::calls;
use app::tournament::{Format, Listed, Stage, TournamentId};
use app::wall::{WALL_PATH, Wall};
use icondata_lu as icons;
use leptos::prelude::*;
use leptos::{ev, html};
use model::wall::{fit, pages};

use self::lesson::Projection;
pub use self::lesson::{LessonPage, Tally};
pub use self::live_boards::LiveBoards;
use self::live_boards::is_of;
use self::tile::Tile;
use crate::browser;
use crate::session::Session;
use crate::share_link::QrCode;
use crate::socket::{Socket, feed};
use crate::text::t;
use crate::ui::{For, IconButton, Pager, Show, fetch};

const PAGE_SHOWN: Duration = Duration::from_secs(15);
/// The machine's address can change, and the network be opened, while the wall is up.
const ADDRESS_CHECKED: Duration = Duration::from_secs(10);

/// How long a tournament stays on the wall once nothing more happens in it.
const TOURNAMENT_SHOWN_MILLIS: f64 = 2.0 * 3_600_000.0;
/// An arena's standings, and the pairings of real boards, take turns with the games on screens.
const LISTS_MILLIS: f64 = 20_000.0;
const CYCLE_MILLIS: f64 = 55_000.0;

/// `screen` shows a tournament's pairings and standings.
#[component]
pub fn WallPage(screen: fn(TournamentId) -> AnyView) -> impl IntoView {
    let (text, session) = (&t().wall, Session::get());
    browser::set_title(t().general.wall);
    let (wall, is_lost) = (RwSignal::new((Wall::default(), browser::now())), RwSignal::new(false));
    feed::follow(
        WALL_PATH,
        || Some(true),
        move |now: app::Result<Wall>| {
            is_lost.set(now.is_err());
            now.into_iter().for_each(|now| wall.set((now, browser::now())));
        },
    );
    let lesson = Memo::new(move |_| wall.read().0.lesson.clone());
    let boards = Memo::new(move |_| {
        let wall = wall.read();
        wall.0
            .games
            .iter()
            .flat_map(|game| (0..game.boards.len()).map(|board| (game.info.id, board)))
            .collect::<Vec<_>>()
    });
    let news = Socket::get().news;
    let listed = fetch(move || {
        news.inbox.track();
        calls::tournament::list(true)
    });
    let now = Signal::derive(browser::ticking(Duration::from_millis(250), Signal::stored(true)));
    let tournament = Memo::new(move |_| {
        now.get();
        let (age, wall) = (|one: &Listed| js_sys::Date::now() - one.since.0 as f64, wall.read());
        let running = || wall.0.games.iter().filter(|game| game.ending.is_none());
        let has_games = |one: &&Listed| running().any(|game| is_of(game, one.id));
        let listed = listed.read();
        let all = listed.as_ref()?.as_ref().ok()?;
        let (one, is_shown) = match all.iter().find(has_games) {
            Some(one) => {
                let needs_lists = one.has_open_real_board || one.format == Format::Arena;
                (one, needs_lists && age(one).rem_euclid(CYCLE_MILLIS) < LISTS_MILLIS)
            }
            None => {
                let one = all.iter().find(|one| age(one) < TOURNAMENT_SHOWN_MILLIS)?;
                (
                    one,
                    matches!(one.stage, Stage::Published | Stage::Playing)
                        || running().next().is_none(),
                )
            }
        };
        (is_shown && lesson.read().is_none()).then_some(one.id)
    });
    let is_covered = Memo::new(move |_| lesson.read().is_some() || tournament.read().is_some());
    let (page, paging) = (RwSignal::new(0), Memo::new(move |_| pages(boards.read().len())));
    let current = Signal::derive(move || page.get() % paging.get().0 as u32);
    Effect::new(move || {
        let next = page.get() + 1;
        browser::after(PAGE_SHOWN, move || page.set(next));
    });
    let shown = move || {
        boards.get().into_iter().skip(current.get() as usize * paging.get().1).take(paging.get().1)
    };

    let (grid, resized) = (NodeRef::<html::Ul>::new(), Trigger::new());
    browser::listen(ev::resize, move |_| resized.notify());
    let fitted = Memo::new(move |_| {
        resized.track();
        let (width, height) =
            grid.get().map_or((0, 0), |grid| (grid.client_width(), grid.client_height()));
        fit(paging.get().1, width.into(), height.into())
    });
    Effect::watch(
        move || (paging.get(), is_covered.get()),
        move |_, _, _| browser::after_paint(move || resized.notify()),
        true,
    );
    let fill_screen = || _ = document().document_element().map(|page| page.request_fullscreen());
    view! {
        <div class="wall" class:empty=move || boards.read().is_empty() && !is_covered.get()>
            <aside>
                <h1>
                    {move || {
                        session
                            .club()
                            .name
                            .map_or_else(|| t().general.app_name.into(), |name| name.to_string())
                    }}
                </h1>
                <JoinAddress local_name=Memo::new(move |_| wall.read().0.local_name.clone()) />
                <p class="muted idle">{text.no_games}</p>
                <p class="problem" role="status">
                    {move || is_lost.get().then_some(t().game.reconnecting)}
                </p>
                <Pager
                    page=current
                    pages=Signal::derive(move || paging.get().0 as u32)
                    on_turn=Callback::new(move |turned| page.set(turned))
                />
                <div class="row">
                    <a href="/">{t().general.go_home}</a>
                    <IconButton
                        icon=icons::LuMaximize
                        label=text.full_screen
                        on_press=fill_screen
                    />
                </div>
            </aside>
            <Show when=move || lesson.read().is_some()>
                <Projection lesson />
            </Show>
            <For each=move || tournament.get() key=|&id| id children=screen />
            <ul
                class="tiles"
                node_ref=grid
                aria-label=text.boards
                hidden=is_covered
                style=("--columns", move || fitted.get().columns.to_string())
                style=("--side", move || format!("{}px", fitted.get().board))
            >
                <For
                    each=shown
                    key=|&key| key
                    children=move |(game, board)| view! { <Tile wall game board now /> }
                />
            </ul>
        </div>
    }
}

#[component]
fn JoinAddress(local_name: Memo<Option<String>>) -> impl IntoView {
    let (text, again, online) = (&t().wall, Trigger::new(), Socket::get().online);
    browser::every(ADDRESS_CHECKED, move || again.notify());
    let share = fetch(move || {
        again.track();
        online.track();
        calls::club::share(location().origin().unwrap_or_default(), "/".into())
    });
    let share = Memo::new(move |last: Option<&Option<_>>| {
        share.get().and_then(Result::ok).or_else(|| last?.clone())
    });
    move || {
        Some(match share.get()? {
            Some(share) => view! {
                <QrCode size=share.qr_size path=share.qr_path />
                <p class="join">
                    <small>{text.join}</small>
                    <strong>
                        {share.link.trim_start_matches("http://").trim_end_matches('/').to_owned()}
                    </strong>
                    <strong>{local_name}</strong>
                </p>
            }
            .into_any(),
            None => view! { <p class="note">{text.closed}</p> }.into_any(),
        })
    }
}
