//! A timed run or a streak: ever harder puzzles, each with one try.

use std::time::Duration;

use app::calls;
use app::training::{Attempt, Outcome, Puzzle, PuzzleChoice, RunKind, RunScore};
use futures::FutureExt;
use icondata_lu as icons;
use js_sys::Date;
use leptos::prelude::*;
use leptos::task::spawn_local;
use serde::{Deserialize, Serialize};

use crate::addresses::puzzles_address;
use crate::browser;
use crate::text::t;
use crate::train::outbox::Outbox;
use crate::train::practice::Prompt;
use crate::train::solver::{Solver, SolverRoom};
use crate::ui::{Button, Empty, LinkButton, Show, Submitter};

/// Long enough to see how it went.
const BETWEEN: Duration = Duration::from_millis(450);

/// The tab keeps one that is going on, so that it outlives a reload.
#[derive(Clone, Default, Serialize, Deserialize)]
struct Run {
    /// By the calendar, in milliseconds. `None` once it has ended.
    started_at: Option<f64>,
    puzzles: Vec<Puzzle>,
    attempts: Vec<Attempt>,
}

impl Run {
    fn missed(&self) -> Vec<Puzzle> {
        let tried = self.puzzles.iter().zip(&self.attempts);
        tried
            .filter(|(puzzle, attempt)| puzzle.task.outcome(attempt) != Outcome::Solved)
            .map(|(puzzle, _)| puzzle.clone())
            .collect()
    }

    fn end(&self, kind: RunKind) -> impl Future<Output = app::Result<RunScore>> + use<> {
        let puzzles = self.puzzles.iter().map(|puzzle| puzzle.id).collect();
        calls::puzzles::end_run(kind, self.attempts.clone(), Some(puzzles))
    }

    fn next(&self, kind: RunKind) -> Option<&Puzzle> {
        self.puzzles.get(self.attempts.len()).filter(|_| self.missed().len() < kind.lives())
    }

    fn solved(&self) -> u32 {
        (self.attempts.len() - self.missed().len()) as u32
    }
}

#[component]
pub fn RunPage(kind: RunKind) -> impl IntoView {
    let (text, solver, outbox, submitter) =
        (&t().puzzles, Solver::new(), Outbox::new(), Submitter::for_buttons());
    let key = if kind == RunKind::Timed { "rookery.run.timed" } else { "rookery.run.streak" };
    let (run, score) =
        (RwSignal::new(browser::load_in_tab::<Run>(key)), RwSignal::new(None::<RunScore>));
    let is_running = Memo::new(move |_| run.read().started_at.is_some());
    let change = move |change: &dyn Fn(&mut Run)| {
        run.update(change);
        browser::save_in_tab(
            key,
            &run.try_get_untracked().filter(|run| run.started_at.is_some()).unwrap_or_default(),
        );
    };
    let end = move || {
        if is_running.get_untracked() {
            change(&|run| run.started_at = None);
            let ended = run.get_untracked();
            outbox.send(move || ended.end(kind), move |outcome| score.set(Some(outcome)));
        }
    };
    // Going to another page ends the run, which still counts.
    on_cleanup(move || {
        if let Some(run) = run.try_get_untracked().filter(|run| run.started_at.is_some()) {
            browser::save_in_tab(key, &Run::default());
            spawn_local(run.end(kind).map(drop));
        }
    });
    run.read_untracked().next(kind).inspect(|next| solver.set(next.task.clone()));
    let start = move || {
        submitter.submit(calls::puzzles::start_run(kind), move |puzzles: Vec<Puzzle>| {
            if let Some(first) = puzzles.first().filter(|_| !run.is_disposed()) {
                solver.set(first.task.clone());
                let new = Run { started_at: Some(Date::now()), puzzles, attempts: Vec::new() };
                change(&|run| run.clone_from(&new));
                score.set(None);
            }
        });
    };
    solver.on_attempt(move |attempt| change(&|run| run.attempts.push(attempt.clone())));
    let tried = Memo::new(move |_| run.read().attempts.len());
    Effect::new(move |earlier_run: Option<()>| {
        let is_resumed = earlier_run.is_none() && run.read_untracked().next(kind).is_some();
        if tried.get() > 0 && is_running.get() && !is_resumed {
            browser::after(BETWEEN, move || {
                let next = run.read_untracked().next(kind).cloned();
                next.map_or_else(end, |next| solver.set(next.task));
            });
        }
    });
    let now = browser::ticking(
        Duration::from_millis(250),
        Signal::derive(move || is_running.get() && kind.seconds().is_some()),
    );
    let left = Memo::new(move |_| {
        now();
        Some(
            kind.seconds()?
                .saturating_sub(((Date::now() - run.read().started_at?) / 1000.0) as u32),
        )
    });
    Effect::new(move || _ = (left.get() == Some(0)).then(end));

    let missed = move || {
        let link = |(number, puzzle): (usize, Puzzle)| {
            view! {
                <a href=puzzles_address(
                    PuzzleChoice::default(),
                    Some(puzzle.id),
                )>{text.missed_one(number)}</a>
            }
        };
        (1..).zip(run.read().missed()).map(link).collect_view()
    };
    let between_runs = move || {
        view! {
            <div class="page">
                <h1>{text.run_name(kind)}</h1>
                {move || {
                    let has_run = !run.read().puzzles.is_empty();
                    let words = match score.get() {
                        Some(RunScore { solved, best }) => text.run_score(solved, Some(best)),
                        None if has_run => text.run_score(run.read().solved(), None),
                        None => text.run_rules(kind),
                    };
                    view! {
                        <Empty
                            icon=if kind == RunKind::Timed {
                                icons::LuTimer
                            } else {
                                icons::LuFlame
                            }
                            title=if has_run { text.run_over } else { text.ready }
                            words
                            attr:role="status"
                        >
                            <Button
                                look="primary large"
                                label=if has_run { text.again } else { text.start }
                                busy=Signal::derive(move || {
                                    submitter.busy.get() || outbox.busy().get()
                                })
                                on_press=start
                            />
                            <LinkButton look="large" href="/puzzles" label=text.title />
                        </Empty>
                    }
                }}
                <p class="links centred">{missed}</p>
                {outbox.notice()}
            </div>
        }
    };
    let buttons = move || {
        view! {
            <strong class="time-left" role="timer">
                {move || left.get().map(|left| format!("{}:{:02}", left / 60, left % 60))}
            </strong>
            <p class="grow">
                {move || {
                    run.with(|run| {
                        text.run_state(
                            run.solved(),
                            kind.lives() - run.missed().len().min(kind.lives()),
                        )
                    })
                }}
            </p>
            <Button look="quiet" label=text.stop on_press=end />
        }
    };
    let prompt = Memo::new(move |_| Prompt {
        is_over: false,
        ..solver.prompt(t().practice.find_best.into())
    });
    browser::set_title(&text.run_name(kind));
    view! {
        <Show when=move || is_running.get() fallback=between_runs>
            <SolverRoom solver title=text.run_name(kind) prompt buttons>
                <p class="muted">{text.run_rules(kind)}</p>
            </SolverRoom>
        </Show>
    }
}
