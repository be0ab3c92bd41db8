//! A pupil's view: the tasks one after another, from the first without an answer.

use app::calls;
use app::training::{DrillFocus, Homework, Outcome, Side};
use icondata_lu as icons;
use leptos::prelude::*;

use crate::addresses::drill_address;
use crate::browser;
use crate::navigation::Navigator;
use crate::session::Session;
use crate::text::t;
use crate::train::outbox::Outbox;
use crate::train::solver::{Solver, SolverRoom};
use crate::ui::{Button, LinkButton, Show, Submitter};

/// What each task asks.
pub fn question(repertoire: Option<Side>) -> &'static str {
    if repertoire.is_some() { t().homework.opening_question } else { t().practice.find_best }
}

#[component]
pub fn Solving(homework: Homework) -> impl IntoView {
    let Homework { id, title, due_at, tasks, marks, repertoire } = homework;
    let (text, solver, outbox, navigator, submitter) =
        (&t().homework, Solver::new(), Outbox::new(), Navigator::get(), Submitter::for_buttons());
    let me = Session::get().me().map(|me| me.id);
    let own =
        marks.into_iter().find(|marks| Some(marks.pupil.id) == me).map(|marks| marks.outcomes);
    let (is_pupil, count) = (own.is_some(), tasks.len());
    let (outcomes, tasks) =
        (RwSignal::new(own.unwrap_or_else(|| vec![None; count])), StoredValue::new(tasks));
    let unanswered = move || outcomes.read().iter().position(Option::is_none);
    let asked = navigator
        .parameter("task")
        .and_then(|number| number.parse::<usize>().ok()?.checked_sub(1))
        .filter(|&place| place < count);
    let place = RwSignal::new(0);
    let open = move |number: usize| {
        place.set(number);
        solver.set(tasks.read_value()[number].clone());
    };
    open(asked.or_else(unanswered).unwrap_or(0));
    solver.on_attempt(move |attempt| {
        let task = place.get_untracked();
        outcomes.write()[task].get_or_insert_with(|| tasks.read_value()[task].outcome(&attempt));
        if is_pupil {
            outbox.send(
                move || calls::homework::answer(id, task, attempt.clone()),
                move |outcome| outcomes.write()[task] = Some(outcome),
            );
        }
    });
    let buttons = move || {
        view! {
            {solver.help()}
            <Show when=move || solver.is_over.get()>
                <Show
                    when=move || unanswered().is_some()
                    fallback=move || {
                        view! { <LinkButton look="primary" href="/homework" label=text.finish /> }
                    }
                >
                    <Button
                        look="primary"
                        icon=icons::LuArrowRight
                        label=text.next
                        on_press=move || untrack(unanswered).into_iter().for_each(open)
                    />
                </Show>
            </Show>
        }
    };
    let number = move |task: usize| {
        view! {
            <button
                type="button"
                class=move || format!("mark {}", super::marks::look(&outcomes.read()[task]))
                aria-label=move || text.task_outcome(task + 1, &outcomes.read()[task])
                aria-current=move || (place.get() == task).then_some("step")
                on:click=move |_| open(task)
            >
                {task + 1}
            </button>
        }
    };
    let score = move || {
        let solved =
            outcomes.read().iter().filter(|outcome| **outcome == Some(Outcome::Solved)).count();
        if unanswered().is_some() {
            text.first_counts.into()
        } else {
            text.all_answered(solved, count)
        }
    };
    let adopt = repertoire.map(|Side(side)| {
        let press = move || {
            submitter.submit(calls::homework::adopt(id), move |_| {
                navigator.go(&drill_address(side, &DrillFocus::Due))
            })
        };
        view! {
            <p class="muted">{text.adopt_help}</p>
            <div>
                <Button label=text.adopt busy=submitter.busy on_press=press />
            </div>
        }
    });

    view! {
        <SolverRoom
            solver
            title=title.to_string()
            prompt=Memo::new(move |_| solver.prompt(question(repertoire).into()))
            buttons
        >
            {outbox.notice()}
            <h2>{title.to_string()}</h2>
            <p class="muted">{text.due(&browser::local_date(due_at))} " · " {score}</p>
            <div class="task-numbers" role="group" aria-label=text.tasks>
                {(0..count).map(number).collect_view()}
            </div>
            {adopt}
        </SolverRoom>
    }
}
