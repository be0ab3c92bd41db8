//! A repertoire: its chapters, what it does not cover, and where games have left it.

mod adding;
mod build;
mod drill;

use app::library::Choice;
use app::training::{Chapter, DrillFocus, GameDeparture, Gap, Repertoire, Side};
use app::{Result, calls};
use icondata_lu as icons;
use leptos::prelude::*;
use model::analysis::lines::written;
use rules::{Color, Position, UciMove};

pub use build::BuildPage;
pub use drill::DrillPage;

use crate::addresses::{build_address, drill_address, game_address, repertoire_address};
use crate::browser;
use crate::library::pairing;
use crate::navigation::{Navigator, address};
use crate::text::t;
use crate::ui::{Confirm, Failed, For, IconButton, LinkButton, Show, Submitter, fetch};
use adding::Adding;

fn side_in_address(navigator: Navigator) -> Color {
    navigator.parameter("color").and_then(|key| Color::from_key(&key)).unwrap_or(Color::White)
}

fn in_words(moves: &[UciMove]) -> String {
    written(&Position::default(), moves).join(" ")
}

#[component]
pub fn RepertoirePage() -> impl IntoView {
    let (text, navigator) = (&t().repertoire, Navigator::get());
    let side = Memo::new(move |_| side_in_address(navigator));
    let tab = move |option: Color| {
        view! {
            <a
                href=repertoire_address(option)
                data-noscroll=""
                aria-current=move || (side.get() == option).then_some("page")
            >
                {t().board.color(option)}
            </a>
        }
    };
    browser::set_title(text.title);
    view! {
        <div class="page train">
            <h1>{text.title}</h1>
            <nav class="sections" aria-label=text.colours>
                {Color::ALL.map(tab)}
            </nav>
            <For
                each=move || [side.get()]
                key=|side| side.is_white()
                children=|side| view! { <Overview side /> }
            />
        </div>
    }
}

#[component]
fn Overview(side: Color) -> impl IntoView {
    let (text, changed, submitter) = (&t().repertoire, Trigger::new(), Submitter::for_buttons());
    let answer = fetch(move || {
        changed.track();
        calls::repertoire::get(Side(side))
    });
    let all = Memo::new(move |last: Option<&Repertoire>| {
        answer.get().and_then(Result::ok).or_else(|| last.cloned()).unwrap_or_default()
    });
    let has_any = Memo::new(move |_| !all.read().chapters.is_empty());
    let (doomed, is_removing) = (RwSignal::new(String::new()), RwSignal::new(false));
    let chapter = move |Chapter { name, positions, due }| {
        let shown = text.chapter_name(&name);
        view! {
            <li>
                <p class="grow">
                    <a href=drill_address(
                        side,
                        &DrillFocus::Chapter(name.clone()),
                    )>{shown.clone()}</a>
                    <small>{text.counts(positions, due)}</small>
                </p>
                <IconButton
                    icon=icons::LuTrash2
                    label=text.remove_chapter
                    attr:aria-description=shown
                    on_press=move || {
                        doomed.set(name.clone());
                        is_removing.set(true);
                    }
                />
            </li>
        }
    };
    let gap = move |Gap { moves, percent }| {
        view! {
            <li>
                <p class="grow">
                    <a href=build_address(side, &moves)>{in_words(&moves)}</a>
                </p>
                <span class="muted">{text.share(percent)}</span>
            </li>
        }
    };
    let game = move |GameDeparture { game, departure }| {
        view! {
            <li>
                <p class="grow">
                    <a href=address(
                        &game_address(game.id),
                        &[("ply", departure.ply.to_string())],
                    )>{pairing(&game.players)}</a>
                    <small class:slip=departure
                        .is_own_slip()>{t().departures.departure(&departure)}</small>
                </p>
            </li>
        }
    };
    view! {
        {move || {
            answer.get()?.err().filter(|_| !has_any.get()).map(|error| view! { <Failed error /> })
        }}
        <div
            class="columns"
            hidden=move || !has_any.get() && !matches!(*answer.read(), Some(Ok(_)))
        >
            <div class="stack">
                <Show when=move || has_any.get()>
                    <section class="card stack">
                        <h2>{move || all.with(|all| text.counts(all.positions, all.due))}</h2>
                        <div class="row">
                            <LinkButton
                                look="primary"
                                icon=icons::LuPlay
                                label=text.drill
                                href=drill_address(side, &DrillFocus::Due)
                            />
                            <LinkButton
                                label=text.drill_worst
                                href=drill_address(side, &DrillFocus::Worst)
                            />
                        </div>
                        <ul class="entries">
                            {move || all.get().chapters.into_iter().map(chapter).collect_view()}
                        </ul>
                    </section>
                </Show>
                <Adding side has_any changed />
            </div>
            <div class="stack" hidden=move || !has_any.get()>
                <section class="card">
                    <h2>{text.gaps}</h2>
                    <p class="muted">
                        {move || {
                            if all.read().gaps.is_empty() { text.no_gaps } else { text.gaps_help }
                        }}
                    </p>
                    <ul class="entries">
                        {move || all.get().gaps.into_iter().map(gap).collect_view()}
                    </ul>
                </section>
                <section class="card">
                    <h2>{text.games}</h2>
                    <p class="muted">
                        {move || all.read().games.is_empty().then_some(text.no_games)}
                    </p>
                    <ul class="entries">
                        {move || all.get().games.into_iter().map(game).collect_view()}
                    </ul>
                </section>
            </div>
        </div>
        <Confirm
            open=is_removing
            warning=move || text.remove_warning(&text.chapter_name(&doomed.read()))
            action=text.remove_chapter
            on_confirm=move || {
                submitter
                    .submit(
                        calls::repertoire::remove_chapter(Side(side), doomed.get_untracked()),
                        move |()| changed.notify(),
                    )
            }
        />
    }
}
