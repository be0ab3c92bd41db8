//! A person's puzzle rating and results by theme, and where the club's puzzles come from.

use std::time::Duration;

use app::add_ons::AddOn;
use app::training::{PuzzleChoice, PuzzleResults, Source, ThemeResult};
use app::{Result, calls};
use leptos::prelude::*;

use crate::add_ons::AddOnOffer;
use crate::addresses::puzzles_address;
use crate::browser;
use crate::ratings::RatingGraph;
use crate::session::Session;
use crate::socket::Socket;
use crate::text::t;
use crate::ui::{Button, Failed, LinkButton, Show, Submitter, fetch};

const POLL: Duration = Duration::from_secs(2);

#[component]
pub fn ThemesPage() -> impl IntoView {
    let (text, stale, news, session, submitter) = (
        &t().puzzles,
        Trigger::new(),
        Socket::get().news,
        Session::get(),
        Submitter::for_buttons(),
    );
    let answer = fetch(move || {
        stale.track();
        news.inbox.track();
        calls::puzzles::results()
    });
    let results = Memo::new(move |_| answer.get().and_then(Result::ok));
    let field = move |read: fn(&PuzzleResults) -> u32| results.read().as_ref().map_or(0, read);
    let is_mining = move || field(|it| it.is_mining.into()) > 0;
    browser::every(POLL, move || _ = untrack(is_mining).then(|| stale.notify()));
    let row = move |ThemeResult { theme, tried, solved, .. }| {
        view! {
            <li>
                <p class="grow">
                    <a href=puzzles_address(
                        PuzzleChoice {
                            theme: Some(theme),
                            ..PuzzleChoice::default()
                        },
                        None,
                    )>{text.theme(theme)}</a>
                </p>
                {(tried > 0)
                    .then(|| {
                        view! {
                            <meter aria-hidden="true" max=tried value=solved></meter>
                            <span class="muted">{text.solved_of(solved, tried)}</span>
                        }
                    })}
            </li>
        }
    };
    let themes = Memo::new(move |_| {
        results
            .get()
            .into_iter()
            .flat_map(|it| it.themes)
            .filter(|it| it.available > 0)
            .collect::<Vec<_>>()
    });
    browser::set_title(text.results);
    view! {
        <div class="page train">
            <div class="row">
                <h1 class="grow">{text.results}</h1>
                <LinkButton look="primary" href="/puzzles" label=text.title />
            </div>
            {move || answer.get()?.err().map(|error| view! { <Failed error /> })}
            <div class="columns" hidden=move || results.read().is_none()>
                <div class="stack">
                    <section class="card stack">
                        <h2>{move || results.get().map(|it| text.your_rating(it.rating, 0))}</h2>
                        {move || {
                            results.get().map(|it| view! { <RatingGraph history=it.history /> })
                        }}
                        <p class="muted">
                            {move || {
                                text.bests(field(|it| it.best_timed), field(|it| it.best_streak))
                            }}
                        </p>
                    </section>
                    <section class="card stack">
                        <h2>{text.source}</h2>
                        <p>
                            {move || {
                                text.supply(
                                    field(|it| it.built_in),
                                    field(|it| it.lichess),
                                    field(|it| it.club),
                                )
                            }}
                        </p>
                        <div class="row">
                            <Show when=move || field(|it| it.club) != 0>
                                <LinkButton
                                    label=text.source_name(Source::Club)
                                    href=puzzles_address(
                                        PuzzleChoice {
                                            source: Source::Club,
                                            ..PuzzleChoice::default()
                                        },
                                        None,
                                    )
                                />
                            </Show>
                            <Show when=move || {
                                field(|it| it.unmined) != 0 && !session.lacks_stockfish()
                                    && session.has_engine_help()
                            }>
                                <Button
                                    label=move || text.mine(field(|it| it.unmined), is_mining())
                                    busy=Signal::derive(move || submitter.busy.get() || is_mining())
                                    on_press=move || {
                                        submitter
                                            .submit(calls::puzzles::mine(), move |()| stale.notify())
                                    }
                                />
                            </Show>
                        </div>
                        <Show when=move || {
                            field(|it| it.lichess) == 0 || session.standing().is_organiser
                        }>
                            <AddOnOffer add_on=AddOn::Puzzles />
                        </Show>
                        <small>{text.credit} " " {text.estimated}</small>
                    </section>
                </div>
                <section class="card">
                    <h2>{text.by_theme}</h2>
                    <ul class="entries themes">
                        {move || themes.get().into_iter().map(row).collect_view()}
                    </ul>
                </section>
            </div>
        </div>
    }
}
