//! How an import ended: what came in, what did not and why, and the way to its games.

use app::library::{
    CollectionId, Filter, GameProblem, ImportId, ImportReport, LibraryFault, OtherFile, Page,
    UnpackCause,
};
use app::{Error, calls};
use icondata_lu as icons;
use leptos::prelude::*;
use leptos_router::hooks::use_params_map;
use rules::pgn::Cause;

use super::encoding::EncodingChoice;
use crate::addresses::library_address;
use crate::analysis::LooseGame;
use crate::library::GameRows;
use crate::text::t;
use crate::ui::{Button, Icon, LinkButton, Show, fetch, loaded};

const PROBLEMS_AT_FIRST: usize = 20;
const GAMES_SHOWN: usize = 12;

#[component]
pub fn Report(id: ImportId, file: String, open: bool) -> impl IntoView {
    let open = RwSignal::new(open);
    let body = move || {
        loaded(
            fetch(move || calls::library::import_report(id)),
            move |report| view! { <Findings id report /> },
        )
    };
    view! {
        <section class="card report">
            <h2>
                <button
                    type="button"
                    aria-expanded=move || open.get().to_string()
                    on:click=move |_| open.set(!open.get_untracked())
                >
                    <Icon icon=Signal::derive(move || {
                        if open.get() { icons::LuChevronDown } else { icons::LuChevronRight }
                    }) />
                    {file}
                </button>
            </h2>
            <Show when=move || open.get()>{body()}</Show>
        </section>
    }
}

#[component]
fn Findings(id: ImportId, report: ImportReport) -> impl IntoView {
    let text = &t().import;
    let summary = text.summary(&report);
    let unlisted = report.error_count - report.errors.len() as u64;
    let in_archive = |file: &str| file.split_once('/').map(|(_, member)| format!("{member}: "));
    let (problems, all_shown) = (StoredValue::new(report.errors), RwSignal::new(false));
    let problem = move |(index, GameProblem { file, error, legal_part }): (usize, &GameProblem)| {
        let open = legal_part.as_ref().map(|_| {
            view! {
                <LinkButton
                    look="quiet"
                    label=text.open_legal_part
                    href=format!("/import/{}/{index}", id.0)
                />
            }
        });
        let place = (error.cause != Cause::NoGame).then(|| text.place(error.game, error.line));
        view! {
            <li>
                <p class="grow">
                    {in_archive(file)} <strong>{place}</strong> " " {text.fault(error)}
                </p>
                {open}
            </li>
        }
    };
    let listed = move || {
        let most = if all_shown.get() { usize::MAX } else { PROBLEMS_AT_FIRST };
        problems.read_value().iter().enumerate().take(most).map(problem).collect_view()
    };
    let unreadable = report.unreadable.iter().map(|problem| {
        view! {
            <li>
                <p>{in_archive(&problem.file)} {text.unreadable(&problem.cause)}</p>
            </li>
        }
    });
    let doubts = report.warnings.iter().map(|doubt| {
        view! {
            <li>
                <strong>{text.place(doubt.game, doubt.warning.line)}</strong>
                " "
                {text.doubt(&doubt.warning)}
            </li>
        }
    });
    let doubts = (report.warning_count > 0).then(|| {
        view! {
            <details>
                <summary>{text.doubts(report.warning_count)}</summary>
                <ul>{doubts.collect_view()}</ul>
            </details>
        }
    });
    let stopped = report.stopped.map(|fault| {
        view! {
            <li>
                <p>{text.stopped(&t().errors.describe(&Error::Library(fault)))}</p>
            </li>
        }
    });
    let skipped = report
        .skipped
        .iter()
        .map(|file| file.split_once('/').map_or(&**file, |(_, member)| member));
    let skipped = Some(skipped.collect::<Vec<_>>()).filter(|files| !files.is_empty());
    let skipped = skipped.map(|files| view! { <p class="muted">{text.skipped(&files)}</p> });
    let binary = UnpackCause::NotPgn(OtherFile::Binary);
    let encoding = (!report.encodings.is_empty()
        || report.unreadable.iter().any(|problem| problem.cause == binary))
    .then(|| view! { <EncodingChoice id read=report.encodings /> });
    view! {
        <p role="status">{summary}</p>
        {encoding}
        {skipped}
        <ul class="problems">{stopped} {unreadable.collect_view()} {listed}</ul>
        <Show when=move || { !all_shown.get() && problems.read_value().len() > PROBLEMS_AT_FIRST }>
            <Button label=text.more_problems on_press=move || all_shown.set(true) />
        </Show>
        {(unlisted > 0).then(|| view! { <p class="muted">{text.unlisted(unlisted)}</p> })}
        {doubts}
        {report
            .collection
            .map(|collection| {
                view! { <Games collection brought=report.imported + report.duplicates /> }
            })}
    }
}

/// The first games to pick from: in the file's order, or the newest if the collection had others.
#[component]
fn Games(collection: CollectionId, brought: u64) -> impl IntoView {
    let newest = Filter { collection: Some(collection), ..Filter::default() };
    let found = fetch(move || {
        let (newest, oldest) = (newest.clone(), Filter::of_collection(collection));
        async move {
            let page = calls::library::page(oldest.clone()).await?;
            Ok(if u64::from(page.total) <= brought {
                (page, oldest)
            } else {
                (calls::library::page(newest.clone()).await?, newest)
            })
        }
    });
    let show = |(Page { mut rows, total, .. }, filter): (Page, Filter)| {
        rows.truncate(GAMES_SHOWN);
        view! {
            <GameRows rows />
            <LinkButton
                icon=icons::LuLibraryBig
                label=t().import.in_library(total)
                href=library_address(&filter)
            />
        }
    };
    move || found.get().and_then(Result::ok).filter(|(page, _)| page.total > 0).map(show)
}

/// A broken game up to its fault. It is stored only if the reader asks.
#[component]
pub fn LegalPartPage() -> impl IntoView {
    let (text, params) = (&t().import, use_params_map());
    let number = move |name| params.read_untracked().get(name)?.parse::<u32>().ok();
    let wanted = number("id").zip(number("problem"));
    let part = fetch(move || async move {
        let gone = Error::Library(LibraryFault::NoSuchImport);
        let (id, index) = wanted.ok_or(gone.clone())?;
        let report = calls::library::import_report(ImportId(id)).await?;
        report
            .errors
            .into_iter()
            .nth(index as usize)
            .and_then(|problem| problem.legal_part)
            .ok_or(gone)
    });
    loaded(part, move |pgn: String| view! { <LooseGame pgn caption=text.legal_part /> })
}
