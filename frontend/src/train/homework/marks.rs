//! An organiser's view: who solved what, and each task's commonest wrong move.

use std::time::Duration;

use app::play::Timestamp;
use app::training::{Homework, HomeworkId, Marks, Outcome};
use app::{Result, calls};
use icondata_lu as icons;
use leptos::prelude::*;
use rules::Rules;

use super::fields::{DueDay, Pupils, day_of, end_of};
use crate::addresses::homework_address;
use crate::board::Diagram;
use crate::browser;
use crate::navigation::Navigator;
use crate::text::{name, t};
use crate::ui::{
    Button, Confirm, Dialog, Failed, Form, LinkButton, Loading, SubmitButton, Submitter,
};

const REFRESH: Duration = Duration::from_secs(5);

pub const fn look(outcome: &Option<Outcome>) -> &'static str {
    match outcome {
        None => "",
        Some(Outcome::Solved) => "solved",
        Some(Outcome::Hinted) => "hinted",
        Some(Outcome::Wrong(..) | Outcome::GaveUp) => "missed",
    }
}

fn pupil_row(Marks { pupil, outcomes, is_late }: &Marks) -> impl IntoView + use<> {
    let text = &t().homework;
    let cell = |(number, outcome): (usize, &Option<Outcome>)| {
        let sign = match outcome {
            None => "·".into(),
            Some(Outcome::Solved) => "✓".into(),
            Some(Outcome::Hinted) => "(✓)".into(),
            Some(Outcome::Wrong(_, san)) => san.clone(),
            Some(Outcome::GaveUp) => "✗".into(),
        };
        view! {
            <td
                class=format!("mark {}", look(outcome))
                aria-label=text.task_outcome(number, outcome)
            >
                {sign}
            </td>
        }
    };
    view! {
        <tr>
            <th scope="row">
                {name(pupil)}
                {is_late
                    .then(|| {
                        view! {
                            " "
                            <small>{text.late}</small>
                        }
                    })}
            </th>
            <td>{outcomes.iter().filter(|outcome| **outcome == Some(Outcome::Solved)).count()}</td>
            {(1..).zip(outcomes).map(cell).collect_view()}
        </tr>
    }
}

fn task_card(homework: &Homework, place: usize) -> Option<impl IntoView + use<>> {
    let (text, task) = (&t().homework, &homework.tasks[place]);
    let (line, outcomes) = (
        task.start()?,
        homework.marks.iter().filter_map(|marks| marks.outcomes.get(place)?.as_ref()),
    );
    let solved = text.solved_by(
        place + 1,
        outcomes.clone().filter(|&outcome| *outcome == Outcome::Solved).count(),
        outcomes.count(),
    );
    let wrong = homework
        .commonest_wrong_move(place)
        .map(|(turn, san, count)| text.commonest(turn, san, count));
    Some(view! {
        <li>
            <a
                class="card task"
                href=format!("{}?task={}", homework_address(homework.id), place + 1)
            >
                <Diagram
                    fen=line.position().fen()
                    orientation=line.position().turn()
                    last_move=task.last_move
                />
                <strong>{solved}</strong>
                <small>
                    {model::analysis::lines::written(line.position(), &task.solution).join(" ")}
                </small>
                <small class="slip">{wrong}</small>
            </a>
        </li>
    })
}

#[component]
fn ChangingForm(
    id: HomeworkId,
    due_at: Timestamp,
    open: RwSignal<bool>,
    stale: Trigger,
) -> impl IntoView {
    let (day, pupils, submitter) =
        (RwSignal::new(day_of(due_at.0 as f64)), RwSignal::new(Vec::new()), Submitter::for_form());
    let save = move || {
        let call =
            calls::homework::change(id, end_of(&day.get_untracked()), pupils.get_untracked());
        submitter.submit(call, move |()| {
            open.try_update(|open| *open = false).map_or((), |()| stale.notify())
        });
    };
    view! {
        <Form look="stack" submitter on_submit=save>
            <DueDay day />
            <Pupils legend=t().homework.more_pupils chosen=pupils />
            <div class="dialog-foot">
                {submitter.problem()}
                <SubmitButton submitter look="primary" label=t().general.save />
            </div>
        </Form>
    }
}

#[component]
pub fn MarksPage(answer: ReadSignal<Option<Result<Homework>>>, stale: Trigger) -> impl IntoView {
    let (text, navigator, submitter, is_deleting) =
        (&t().homework, Navigator::get(), Submitter::for_buttons(), RwSignal::new(false));
    let is_changing = RwSignal::new(false);
    browser::every(REFRESH, move || stale.notify());
    let homework = Memo::new(move |last: Option<&Option<Homework>>| {
        answer.get().and_then(Result::ok).or_else(|| last.cloned().flatten())
    });
    let head = Memo::new(move |_| {
        homework.read().as_ref().map(|it| (it.id, it.title.to_string(), it.due_at, it.tasks.len()))
    });
    move || {
        let Some((id, title, due_at, count)) = head.get() else {
            return answer.get().and_then(Result::err).map_or_else(
                || Loading().into_any(),
                |error| view! { <Failed error /> }.into_any(),
            );
        };
        browser::set_title(&title);
        view! {
            <div class="page train">
                <div class="row">
                    <div class="grow heading">
                        <h1>{title}</h1>
                        <p class="muted">{text.due(&browser::local_date(due_at))}</p>
                    </div>
                    <LinkButton
                        icon=icons::LuPrinter
                        label=t().paper.worksheet
                        href=homework_address(id) + "/sheet"
                    />
                    <Button look="quiet" label=text.change on_press=move || is_changing.set(true) />
                    <Button
                        look="quiet"
                        icon=icons::LuTrash2
                        label=text.delete
                        on_press=move || is_deleting.set(true)
                    />
                </div>
                <div class="card scrolling" tabindex="0" role="region" aria-label=text.marks>
                    <table class="figures marks-table">
                        <thead>
                            <tr>
                                <th>{text.pupil}</th>
                                <th>{text.solved}</th>
                                {(1..=count)
                                    .map(|number| view! { <th>{number}</th> })
                                    .collect_view()}
                            </tr>
                        </thead>
                        <tbody>
                            {move || {
                                homework
                                    .read()
                                    .iter()
                                    .flat_map(|it| &it.marks)
                                    .map(pupil_row)
                                    .collect_view()
                            }}
                        </tbody>
                    </table>
                </div>
                <p class="muted">{text.marks_help}</p>
                <ul class="tasks-to-do">
                    {move || {
                        homework
                            .read()
                            .as_ref()
                            .map(|it| {
                                (0..it.tasks.len()).map(|place| task_card(it, place)).collect_view()
                            })
                    }}
                </ul>
                <Dialog open=is_changing title=text.change>
                    <ChangingForm id due_at open=is_changing stale />
                </Dialog>
                <Confirm
                    open=is_deleting
                    warning=text.delete_warning
                    action=text.delete
                    on_confirm=move || {
                        submitter
                            .submit(
                                calls::homework::delete(id),
                                move |()| navigator.replace("/homework"),
                            )
                    }
                />
            </div>
        }
        .into_any()
    }
}
