//! Drilling one line after another. Each of the owner's moves is a task of its own.

use std::time::Duration;

use app::calls;
use app::training::{DrillFocus, DrillLine, Side, Task};
use icondata_lu as icons;
use leptos::prelude::*;
use model::analysis::lines::follow;
use model::training::solving::Stage;
use rules::{Position, UciMove};

use super::{in_words, side_in_address};
use crate::addresses::{build_address, repertoire_address};
use crate::browser;
use crate::navigation::Navigator;
use crate::text::t;
use crate::train::outbox::Outbox;
use crate::train::practice::Prompt;
use crate::train::solver::{Solver, SolverRoom};
use crate::ui::{Button, Empty, Failed, LinkButton, Loading, Show, fetch};

fn moves_of(line: &DrillLine, plies: usize) -> Vec<UciMove> {
    line.steps.iter().take(plies).map(|step| step.uci).collect()
}

fn task_at(line: &DrillLine, ply: usize) -> Option<Task> {
    let (step, mut before) = (line.steps.get(ply)?, moves_of(line, ply));
    let last_move = before.pop();
    Some(Task {
        fen: follow(&Position::default(), &before).position().fen(),
        last_move,
        solution: vec![step.uci],
        others: step.others.clone(),
    })
}

#[component]
pub fn DrillPage() -> impl IntoView {
    let (text, navigator, solver, outbox, next) =
        (&t().repertoire, Navigator::get(), Solver::new(), Outbox::new(), Trigger::new());
    let (side, focus) = untrack(|| {
        let other = if navigator.parameter("worst").is_some() {
            DrillFocus::Worst
        } else {
            DrillFocus::Due
        };
        (
            side_in_address(navigator),
            StoredValue::new(navigator.parameter("chapter").map_or(other, DrillFocus::Chapter)),
        )
    });
    let answer = fetch(move || {
        next.track();
        calls::repertoire::line(Side(side), focus.get_value(), Vec::new())
    });
    // `ply` is the move that is asked for.
    let (line, ply, is_done) =
        (RwSignal::new(DrillLine::default()), RwSignal::new(0), RwSignal::new(false));
    let ask = move |at: usize| match line.with_untracked(|line| task_at(line, at)) {
        Some(task) => _ = (ply.set(at), is_done.set(false), solver.set(task)),
        None => is_done.set(true),
    };
    Effect::new(move || {
        if let Some(Ok(new)) = answer.get() {
            let first = new.skipped;
            line.set(new);
            ask(first);
        }
    });
    solver.on_attempt(move |attempt| {
        let moves = moves_of(&line.read_untracked(), ply.get_untracked());
        outbox.send(
            move || {
                calls::repertoire::answer(
                    Side(side),
                    moves.clone(),
                    attempt.moves.first().copied(),
                    attempt.hinted,
                )
            },
            drop,
        );
    });
    Effect::new(move || {
        let Some(played) = solver
            .is_over
            .get()
            .then(|| solver.state.read_untracked().line().uci_moves().last())
            .flatten()
        else {
            return;
        };
        let (at, was_shown) =
            (ply.get_untracked(), solver.state.read_untracked().stage() == Stage::Revealed);
        if line.read_untracked().steps.get(at).is_some_and(|step| step.uci == played) {
            return browser::after(
                Duration::from_millis(if was_shown { 1500 } else { 400 }),
                move || ask(at + 2),
            );
        }
        // Another of the owner's moves leads to another line.
        let (moves, focus) =
            ([moves_of(&line.read_untracked(), at), vec![played]].concat(), focus.get_value());
        outbox.send(
            move || calls::repertoire::line(Side(side), focus.clone(), moves.clone()),
            move |other: DrillLine| {
                line.update(|line| {
                    line.steps = other.steps;
                    if !other.chapter.is_empty() {
                        line.chapter = other.chapter;
                    }
                });
                ask(at + 2);
            },
        );
    });
    let prompt = Memo::new(move |_| match is_done.get() {
        true => Prompt {
            headline: text.line_done.into(),
            sentence: in_words(&moves_of(&line.read(), usize::MAX)),
            verdict: Some(true),
            is_over: true,
        },
        false if solver.state.read().stage() == Stage::Solved => Prompt {
            headline: t().practice.right.into(),
            is_over: false,
            ..solver.prompt(String::new())
        },
        false => Prompt { is_over: false, ..solver.prompt(text.question.into()) },
    });
    let buttons = move || {
        view! {
            {solver.help()}
            <Show when=move || is_done.get()>
                <Button
                    look="primary"
                    icon=icons::LuArrowRight
                    label=text.next_line
                    busy=outbox.busy()
                    on_press=move || next.notify()
                />
            </Show>
        }
    };
    let nothing = move || match answer.get() {
        Some(Err(error)) => view! { <Failed error /> }.into_any(),
        Some(Ok(found)) if found.steps.is_empty() => view! {
            <div class="page">
                <h1>{text.title}</h1>
                <Empty
                    icon=icons::LuCircleCheckBig
                    title=text.all_done
                    words=if focus.get_value() == DrillFocus::Worst {
                        text.none_worst
                    } else {
                        text.none_due
                    }
                >
                    <LinkButton
                        look="primary"
                        href=repertoire_address(side)
                        label=text.to_repertoire
                    />
                </Empty>
            </div>
        }
        .into_any(),
        _ => view! { <Loading /> }.into_any(),
    };
    let so_far = move || moves_of(&line.read(), ply.get());
    browser::set_title(text.title);
    view! {
        <Show
            when=move || !line.read().steps.is_empty() && !matches!(*answer.read(), Some(Err(_)))
            fallback=move || nothing
        >
            <SolverRoom solver title=text.title.to_owned() prompt buttons>
                {outbox.notice()}
                <h2>{move || text.chapter_name(&line.read().chapter)}</h2>
                <p>{move || in_words(&so_far())}</p>
                <p class="muted">{move || t().repertoire.due(line.read().due)}</p>
                <p class="links">
                    <a href=repertoire_address(side)>{text.to_repertoire}</a>
                    <a href=move || build_address(side, &so_far())>{text.edit_here}</a>
                </p>
            </SolverRoom>
        </Show>
    }
}
