//! Homework: the list, and the pages of one piece of it.

mod fields;
mod giving;
mod marks;
mod solving;

use app::training::{Homework, HomeworkId, ListedHomework, TrainingFault};
use app::{Result, calls};
use icondata_lu as icons;
use leptos::prelude::*;
use leptos_router::hooks::use_params_map;

use crate::addresses::homework_address;
use crate::browser;
use crate::navigation::Navigator;
use crate::paper::task_sheet;
use crate::session::Session;
use crate::text::t;
use crate::ui::{Button, Dialog, Empty, LinkButton, Show, fetch, loaded};
use giving::GivingForm;
use marks::MarksPage;
use solving::Solving;

#[component]
pub fn HomeworkListPage() -> impl IntoView {
    let (text, session, is_giving) = (&t().homework, Session::get(), RwSignal::new(false));
    let row = move |one: ListedHomework| {
        let own = one.answered.map(|answered| text.answered(answered, one.tasks));
        let others =
            session.standing().is_organiser.then(|| text.finished(one.finished, one.pupils));
        let notes: Vec<_> = [Some(text.due(&browser::local_date(one.due_at))), own, others]
            .into_iter()
            .flatten()
            .collect();
        view! {
            <li>
                <p class="grow">
                    <a href=homework_address(one.id)>{one.title.to_string()}</a>
                    <small>{notes.join(" · ")}</small>
                </p>
            </li>
        }
    };
    let list = move |all: Vec<ListedHomework>| {
        if all.is_empty() {
            let (title, words) = (text.none, text.none_help);
            return view! { <Empty icon=icons::LuNotebookPen title words /> }.into_any();
        }
        let rows = move || all.iter().cloned().map(row).collect_view();
        view! { <ul class="card entries">{rows}</ul> }.into_any()
    };
    browser::set_title(text.title);
    view! {
        <div class="page train">
            <div class="row">
                <h1 class="grow">{text.title}</h1>
                <Show when=move || session.standing().is_organiser>
                    <Button
                        look="primary"
                        icon=icons::LuPlus
                        label=text.give
                        on_press=move || is_giving.set(true)
                    />
                </Show>
            </div>
            {loaded(fetch(calls::homework::list), list)}
            <Dialog open=is_giving title=text.give look="wide">
                <GivingForm />
            </Dialog>
        </div>
    }
}

/// The one in the address, asked for again whenever `stale` is notified.
fn in_address(stale: Trigger) -> ReadSignal<Option<Result<Homework>>> {
    let params = use_params_map();
    fetch(move || {
        stale.track();
        let id = params.read().get("id").and_then(|id| id.parse().ok());
        async move { calls::homework::get(HomeworkId(id.ok_or(TrainingFault::NotFound)?)).await }
    })
}

/// An organiser sees the marks, unless they ask to solve it.
#[component]
pub fn HomeworkPage() -> impl IntoView {
    let (session, navigator) = (Session::get(), Navigator::get());
    let shows_marks = Memo::new(move |_| {
        session.with(|it| it.standing.is_organiser && navigator.parameter("task").is_none())
    });
    move || {
        shows_marks.get().map(|shows_marks| {
            untrack(|| {
                let stale = Trigger::new();
                match shows_marks {
                    true => view! { <MarksPage answer=in_address(stale) stale /> }.into_any(),
                    false => loaded(in_address(stale), |homework| view! { <Solving homework /> })
                        .into_any(),
                }
            })
        })
    }
}

#[component]
pub fn HomeworkSheetPage() -> impl IntoView {
    let page = |Homework { id, title, tasks, repertoire, .. }| {
        browser::set_title(&title.to_string());
        view! {
            <div class="page preview">
                <div class="row screen-only">
                    <h1 class="grow">{t().paper.worksheet}</h1>
                    <LinkButton href=homework_address(id) label=t().homework.title />
                    <Button
                        look="primary"
                        icon=icons::LuPrinter
                        label=t().paper.print
                        on_press=|| _ = window().print()
                    />
                </div>
                {task_sheet(
                    tasks.iter().filter_map(model::book::of_homework).collect(),
                    title.to_string(),
                    solving::question(repertoire),
                )}
            </div>
        }
    };
    loaded(in_address(Trigger::new()), page)
}
