//! What is due for the visitor, their commonest mistake, and their ratings over time.

use app::ratings::RatingPoint;
use app::training::{DrillFocus, Progress, PuzzleChoice, Source, Weakness};
use app::{Result, calls};
use icondata_lu as icons;
use leptos::prelude::*;
use rules::Color;

use crate::addresses::{drill_address, homework_address, puzzles_address};
use crate::browser;
use crate::ratings::RatingGraph;
use crate::session::Session;
use crate::socket::Socket;
use crate::text::t;
use crate::ui::{Icon, LinkButton, fetch};

fn entry(icon: icondata_core::Icon, href: String, label: String, note: String) -> AnyView {
    view! {
        <li>
            <Icon icon />
            <p class="grow">
                <a href=href>{label}</a>
                <small>{note}</small>
            </p>
        </li>
    }
    .into_any()
}

#[component]
pub fn Today() -> impl IntoView {
    let (text, news, session) = (&t().train, Socket::get().news, Session::get());
    let answer = fetch(move || {
        news.inbox.track();
        session.me();
        calls::training::progress()
    });
    let progress = Memo::new(move |last: Option<&Option<Progress>>| {
        answer.get().and_then(Result::ok).or_else(|| last.cloned().flatten())
    });
    let due = move || {
        let progress = progress.get()?;
        let homework = progress.homework.iter().map(|one| {
            let left = one.tasks - one.answered.unwrap_or(0);
            entry(
                icons::LuNotebookPen,
                homework_address(one.id),
                one.title.to_string(),
                text.homework_due(
                    left,
                    &browser::local_date(one.due_at),
                    (one.due_at.0 as f64) < js_sys::Date::now(),
                ),
            )
        });
        let lines = |side: Color| {
            (
                icons::LuBookOpen,
                drill_address(side, &DrillFocus::Due),
                text.openings_as(side),
                side.fold_wb(progress.white_due, progress.black_due),
            )
        };
        let kinds = [
            (
                icons::LuTarget,
                "/training".into(),
                t().general.training.into(),
                progress.mistakes_due,
            ),
            (
                icons::LuPuzzle,
                puzzles_address(
                    PuzzleChoice { source: Source::Missed, ..PuzzleChoice::default() },
                    None,
                ),
                text.missed_puzzles.into(),
                progress.puzzles_due,
            ),
            lines(Color::White),
            lines(Color::Black),
        ];
        let mut all: Vec<_> = homework
            .chain(kinds.into_iter().filter(|kind| kind.3 > 0).map(|(icon, href, label, count)| {
                entry(icon, href, label, text.positions_due(count))
            }))
            .collect();
        all.extend(all.is_empty().then(|| {
            entry(
                icons::LuPuzzle,
                "/puzzles".into(),
                text.solve_one.into(),
                text.nothing_due.into(),
            )
        }));
        Some(all)
    };
    let weakness = move || {
        let Weakness { lapse, motif, errors, games, theme } = progress.get()?.weakness?;
        let href = theme.map_or_else(
            || "/training".into(),
            |theme| {
                puzzles_address(
                    PuzzleChoice { theme: Some(theme), ..PuzzleChoice::default() },
                    None,
                )
            },
        );
        Some(view! {
            <div class="row habit">
                <p class="grow">
                    <small>{text.weakness}</small>
                    <strong>{t().insights.kind(Some((lapse, motif)))}</strong>
                    <small>{text.how_often(errors, games)}</small>
                </p>
                <LinkButton href label=text.train_it />
            </div>
        })
    };
    view! {
        <section class="card today">
            <h2>{text.today}</h2>
            <ul class="entries">{due}</ul>
            <p class="problem" role="status">
                {move || {
                    answer
                        .get()?
                        .err()
                        .filter(|_| progress.read().is_none())
                        .map(|error| t().errors.describe(&error))
                }}
            </p>
            {weakness}
        </section>
    }
}

#[component]
pub fn OwnRatings() -> impl IntoView {
    let (text, session) = (&t().train, Session::get());
    let answer = fetch(move || {
        let me = session.me();
        async move {
            let Some(me) = me else { return Ok(Vec::new()) };
            let (profile, puzzles) =
                (calls::ratings::profile(me.id).await?, calls::puzzles::history().await?);
            let club = profile
                .ratings
                .into_iter()
                .map(|one| (t().ratings.category(one.category), one.history));
            let all = profile
                .strength
                .map(|it| (text.strength.into(), it.history))
                .into_iter()
                .chain([(text.puzzles.into(), puzzles)])
                .chain(club);
            Ok(all.filter(|(_, history)| history.len() > 1).collect())
        }
    });
    let graph = |(name, history): (String, Vec<RatingPoint>)| {
        view! {
            <div class="card">
                <h3>
                    {name} " " <span class="accent">{history.last().map(|last| last.points)}</span>
                </h3>
                <RatingGraph history />
            </div>
        }
    };
    move || {
        let all = answer.get()?.ok().filter(|all| !all.is_empty())?;
        Some(view! {
            <section class="listing">
                <h2>{text.ratings}</h2>
                <div class="graphs">{all.into_iter().map(graph).collect_view()}</div>
            </section>
        })
    }
}
