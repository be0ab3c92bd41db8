use app::people::SIGN_UP_PAGE;
use app::ratings::{ComputerEntry, ComputerScore, Leaderboard, Ranking, RatedEntry};
use app::{Level, Person, calls};
use icondata_lu as icons;
use leptos::prelude::*;

use crate::addresses::{person_address, sign_in_address};
use crate::browser;
use crate::session::Session;
use crate::settings::GuestName;
use crate::setup::Launcher;
use crate::text::t;
use crate::ui::{Binding, Button, Empty, LinkButton, fetch, loaded, segmented};

#[component]
pub fn LeaderboardPage() -> impl IntoView {
    let (text, session) = (&t().ratings, Session::get());
    browser::set_title(text.leaderboard);
    let me = Memo::new(move |_| session.with(|overview| overview.me.clone()));
    // Choosing a name can put the visitor on the board.
    let boards = fetch(move || {
        me.track();
        calls::ratings::leaderboard()
    });
    let show = move |Leaderboard { club, computer }| {
        let me = me.get();
        let is_guest = me.as_ref().is_some_and(|me| !me.has_account);
        let needs_name = me.is_some_and(|me| me.name.is_none());
        view! {
            <div class="columns leaderboards">
                <section class="card stack">
                    <h2>{text.club}</h2>
                    {ratings(club, is_guest)}
                </section>
                <section class="card stack">
                    <h2>{text.computer}</h2>
                    {wins(computer)}
                    {needs_name
                        .then(|| {
                            view! {
                                <div class="naming">
                                    <p>{text.name_needed}</p>
                                    <GuestName />
                                </div>
                            }
                        })}
                    <Scoring />
                </section>
            </div>
        }
    };
    view! {
        <div class="page">
            <h1>{text.leaderboard}</h1>
            {loaded(boards, show)}
        </div>
    }
}

fn ratings(rankings: Vec<Ranking>, is_guest: bool) -> AnyView {
    let text = &t().ratings;
    let sign_up = move || {
        is_guest.then(
            || view! { <LinkButton label=t().account.sign_up href=sign_in_address(SIGN_UP_PAGE) /> },
        )
    };
    let games = |ranking: &Ranking| ranking.entries.iter().map(|entry| entry.games).sum::<u32>();
    let Some(busiest) = (0..rankings.len()).max_by_key(|&index| games(&rankings[index])) else {
        return view! {
            <Empty icon=icons::LuTrophy title=text.no_ratings words=text.no_ratings_help>
                {sign_up()}
            </Empty>
        }
        .into_any();
    };
    let chosen = RwSignal::new(busiest);
    let names = rankings.iter().map(|ranking| text.category(ranking.category)).enumerate();
    let choice = segmented("categories", text.kind, Binding::of(chosen), names);
    let ranking = move || {
        let entries = &rankings[chosen.get()].entries;
        let rows = entries.iter().map(|RatedEntry { person, rating, games }| {
            (person.clone(), vec![text.number(*games), text.rating(*rating)])
        });
        let is_unsure = entries.iter().any(|entry| entry.rating.provisional);
        view! {
            {table(&[text.games_heading, text.rating_heading], rows.collect())}
            {is_unsure.then(|| view! { <p class="muted">{text.provisional}</p> })}
        }
    };
    (choice, ranking).into_any()
}

fn wins(entries: Vec<ComputerEntry>) -> AnyView {
    let (text, launcher) = (&t().ratings, Launcher::get());
    if entries.is_empty() {
        return view! {
            <Empty icon=icons::LuBot title=text.no_wins words=text.no_wins_help>
                <Button label=t().home.play on_press=move || launcher.repeat() />
            </Empty>
        }
        .into_any();
    }
    let rows = entries.into_iter().map(|ComputerEntry { person, score }| {
        let figures = [score.best_level.number().into(), score.wins, score.points];
        (person, figures.map(|figure| text.number(figure)).into())
    });
    table(&[text.best_level, text.wins, text.points], rows.collect())
}

/// People in order, each with a figure under every heading. The last is what they are ranked by.
fn table(headings: &[&'static str], rows: Vec<(Person, Vec<String>)>) -> AnyView {
    let (text, session) = (&t().ratings, Session::get());
    let rows = (1_u32..).zip(rows).map(|(place, (person, figures))| {
        let (id, is_guest) = (person.id, !person.has_account);
        view! {
            <tr class:own=move || session.with(|overview| overview.me.id) == Some(id)>
                <td class="place">{place}</td>
                <th scope="row">
                    <a href=person_address(id)>{untrack(|| session.name_of(&person))}</a>
                    {is_guest.then(|| view! { <span class="guest-mark">{text.guest}</span> })}
                </th>
                {figures.into_iter().map(|figure| view! { <td>{figure}</td> }).collect_view()}
            </tr>
        }
    });
    view! {
        <table class="ranking">
            <thead>
                <tr>
                    <th scope="col" class="place">
                        <span class="unseen">{text.place}</span>
                    </th>
                    <th scope="col">{text.player}</th>
                    {headings
                        .iter()
                        .map(|&words| view! { <th scope="col">{words}</th> })
                        .collect_view()}
                </tr>
            </thead>
            <tbody>{rows.collect_view()}</tbody>
        </table>
    }
    .into_any()
}

#[component]
fn Scoring() -> impl IntoView {
    let text = &t().ratings;
    let row = |heading: &'static str, figure: fn(Level) -> u32| {
        view! {
            <tr>
                <th scope="row">{heading}</th>
                {Level::all().map(|level| view! { <td>{figure(level)}</td> }).collect_view()}
            </tr>
        }
    };
    view! {
        <details class="scoring">
            <summary>{text.scoring}</summary>
            <table>
                <tbody>
                    {row(text.level, |level| level.number().into())}
                    {row(text.points, ComputerScore::points_for)}
                </tbody>
            </table>
            <p class="muted">{text.scoring_help(ComputerScore::SCORING_WINS)}</p>
        </details>
    }
}
