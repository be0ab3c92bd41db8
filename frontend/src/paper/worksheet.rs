//! Diagrams to solve, and their solutions on pages of their own.

use icondata_lu as icons;
use leptos::prelude::*;
use model::book::{Task, tasks};
use rules::pgn::PgnGame;

use super::book::{diagram, heading, paragraph};
use crate::text::t;
use crate::ui::Empty;

const TASKS_ON_A_PAGE: usize = 6;

#[component]
pub fn Worksheet(games: Vec<PgnGame>, title: Signal<String>) -> AnyView {
    let of_games: Vec<_> = games
        .iter()
        .map(|game| (tasks(game, |glyph| t().glyphs.name(glyph)), heading(&game.tags).0))
        .collect();
    let without = of_games.iter().filter(|(tasks, _)| tasks.is_empty()).count();
    sheet(
        of_games.iter().flat_map(|(tasks, source)| tasks.iter().map(move |task| (task, source))),
        without,
        title,
        None,
    )
}

/// Each task with its source. `without` counts the games that had none.
pub fn sheet<'a>(
    all: impl Iterator<Item = (&'a Task, &'a String)>,
    without: usize,
    title: Signal<String>,
    question: Option<&'static str>,
) -> AnyView {
    let text = &t().paper;
    let all: Vec<(usize, (&Task, &String))> = (1..).zip(all).collect();
    if all.is_empty() {
        let (title, words) = (text.no_tasks, text.what_is_a_task);
        return view! { <Empty icon=icons::LuGrid2x2 title words /> }.into_any();
    }
    let pages = all.chunks(TASKS_ON_A_PAGE).map(|tasks| {
        let diagrams = tasks.iter().map(|&(number, (task, _))| diagram(&task.figure, Some(number)));
        view! {
            <section class="tasks">
                <header>
                    <h2>
                        {move || {
                            Some(title.get())
                                .filter(|title| !title.is_empty())
                                .unwrap_or_else(|| text.worksheet.into())
                        }} {question.map(|question| view! { <small>{question}</small> })}
                    </h2>
                    <span>{text.pupil}</span>
                </header>
                {diagrams.collect_view()}
            </section>
        }
    });
    let solutions = all.iter().map(|&(number, (task, source))| {
        view! {
            <article>
                <h3>{text.task(number, source)}</h3>
                {task.solution.is_empty().then(|| view! { <p>{text.no_solution}</p> })}
                {task.solution.iter().cloned().map(paragraph).collect_view()}
            </article>
        }
    });
    view! {
        {(without > 0)
            .then(|| {
                view! {
                    <p class="screen-only left-out">
                        {text.left_out(without)} " " {text.what_is_a_task}
                    </p>
                }
            })}
        {pages.collect_view()}
        <h2 class="book-title">{text.solutions}</h2>
        <div class="book solutions">{solutions.collect_view()}</div>
    }
    .into_any()
}
