//! A timed run or a streak: ever harder puzzles, each with one try.

use std::time::Duration;

use app::calls;
use app::training::{Attempt, Outcome, Puzzle, PuzzleChoice, RunKind, RunScore};
use futures::FutureExt;
use icondata_lu as icons;
use leptos::prelude::*;
use leptos::task::spawn_local;

use crate::addresses::puzzles_address;
use crate::browser;
use crate::text::t;
use crate::train::outbox::Outbox;
use crate::train::practice::Prompt;
use crate::train::solver::{Solver, SolverRoom};
use crate::ui::{Button, Empty, LinkButton, Show, Submitter};

/// Long enough to see how it went.
const BETWEEN: Duration = Duration::from_millis(450);

#[derive(Clone, Default)]
struct Run {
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

    fn solved(&self) -> u32 {
        (self.attempts.len() - self.missed().len()) as u32
    }
}

#[component]
pub fn RunPage(kind: RunKind) -> impl IntoView {
    let (text, solver, outbox, submitter) =
        (&t().puzzles, Solver::new(), Outbox::new(), Submitter::for_buttons());
    let (run, score, started_at) =
        (RwSignal::new(Run::default()), RwSignal::new(None::<RunScore>), RwSignal::new(None));
    let is_running = Memo::new(move |_| started_at.read().is_some());
    let end = move || {
        if is_running.get_untracked() {
            started_at.set(None);
            let ended = run.get_untracked();
            outbox.send(move || ended.end(kind), move |outcome| score.set(Some(outcome)));
        }
    };
    // Leaving the page ends the run, which still counts.
    on_cleanup(move || {
        if let Some(run) =
            run.try_get_untracked().filter(|_| started_at.try_get_untracked().flatten().is_some())
        {
            spawn_local(run.end(kind).map(drop));
        }
    });
    let start = move || {
        submitter.submit(calls::puzzles::start_run(kind), move |puzzles: Vec<Puzzle>| {
            if let Some(first) = puzzles.first().filter(|_| !run.is_disposed()) {
                solver.set(first.task.clone());
                run.set(Run { puzzles, attempts: Vec::new() });
                score.set(None);
                started_at.set(Some(browser::now()));
            }
        });
    };
    solver.on_attempt(move |attempt| run.write().attempts.push(attempt));
    let tried = Memo::new(move |_| run.read().attempts.len());
    Effect::new(move || {
        if tried.get() > 0 && is_running.get() {
            browser::after(BETWEEN, move || {
                let next = run.with_untracked(|run| {
                    run.puzzles
                        .get(run.attempts.len())
                        .filter(|_| run.missed().len() < kind.lives())
                        .cloned()
                });
                next.map_or_else(end, |next| solver.set(next.task));
            });
        }
    });
    let now = browser::ticking(
        Duration::from_millis(250),
        Signal::derive(move || is_running.get() && kind.seconds().is_some()),
    );
    let left = Memo::new(move |_| {
        Some(kind.seconds()?.saturating_sub(now().since(started_at.get()?).0 / 1000))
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
