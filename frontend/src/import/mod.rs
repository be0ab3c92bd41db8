//! Bringing PGN in by file, paste or drop.

mod encoding;
mod report;

use std::time::Duration;

use app::calls;
use app::library::{ImportId, ImportStage, ImportStatus};
use icondata_lu as icons;
use leptos::ev;
use leptos::prelude::*;
use leptos::task::spawn_local;

use crate::importer::{self, Importer};
pub use report::LegalPartPage;

use crate::addresses::library_game_address;
use crate::browser;
use crate::collection_list::CollectionList;
use crate::navigation::{Navigator, rewrite_address};
use crate::text::t;
use crate::ui::{Binding, Button, For, Icon, Submitter, TextField, Toasts, fetch};
use report::Report;

const POLL: Duration = Duration::from_millis(250);

#[component]
pub fn ImportPage() -> impl IntoView {
    let (text, importer) = (&t().import, Importer::get());
    browser::set_title(t().home.import);
    open_lone_game();
    browser::listen(ev::paste, move |paste| {
        let Some(clipboard) = paste
            .clipboard_data()
            .filter(|_| !browser::happened_in(&paste, "input:not([type=file]), textarea"))
        else {
            return;
        };
        match (
            clipboard.files().filter(|files| files.length() > 0),
            clipboard.get_data("text/plain"),
        ) {
            (Some(files), _) => importer.take_files(&files, None),
            (None, Ok(pgn)) if !pgn.trim().is_empty() => importer.take_text(&pgn),
            _ => {}
        }
    });
    let (pasted, hovering) = (RwSignal::new(String::new()), RwSignal::new(false));
    let choose = move |input: web_sys::HtmlInputElement| {
        input.files().inspect(|files| importer.take_files(files, None));
        // Or choosing the same file again would not count as a change.
        input.set_value("");
    };
    view! {
        <div class="page import">
            <h1>{t().home.import}</h1>
            <Imports />
            <div class="columns">
                <div
                    class="drop-zone"
                    class:hovering=hovering
                    on:dragover=move |_| hovering.set(true)
                    on:dragleave=move |_| hovering.set(false)
                    on:drop=move |_| hovering.set(false)
                >
                    <Icon icon=icons::LuUpload />
                    <label for="pgn-file">{text.file}</label>
                    <span class="button primary" aria-hidden="true">
                        {text.choose}
                    </span>
                    <p class="muted">{text.file_help}</p>
                    <input
                        id="pgn-file"
                        type="file"
                        multiple
                        on:change:target=move |e| choose(e.target())
                    />
                </div>
                <div class="stack paste">
                    <label class="field">
                        {text.paste}
                        <textarea
                            bind:value=pasted
                            rows="3"
                            placeholder="1. e4 e5 2. Nf3 …"
                            spellcheck="false"
                            autocapitalize="off"
                        ></textarea>
                    </label>
                    <Button
                        label=text.import_text
                        disabled=Signal::derive(move || pasted.read().trim().is_empty())
                        busy=importer.is_uploading()
                        on_press=move || importer.take_text(&pasted.read_untracked())
                    />
                    <TextField
                        label=text.collection
                        example=text.collection_example
                        text=Binding::of(importer.collection)
                    />
                </div>
            </div>
        </div>
    }
}

fn open_lone_game() {
    let (navigator, toasts, alive) = (Navigator::get(), Toasts::get(), StoredValue::new(()));
    Effect::new(move |_| {
        let id = ImportId(navigator.parameter(importer::LONE_IMPORT)?.parse().ok()?);
        spawn_local(async move {
            let Ok(report) = calls::library::import_report(id).await else { return };
            // The report has more to say about a guess, or about what was left out.
            let is_plain = report.is_complete()
                && report.skipped.is_empty()
                && report.encodings.iter().all(|read| !read.is_guess);
            if let Some(game) = report.only_game.filter(|_| is_plain && !alive.is_disposed()) {
                // Or going back would come straight here again.
                rewrite_address(importer::PAGE);
                navigator.go(&library_game_address(game, None));
                report
                    .warnings
                    .first()
                    .inspect(|doubt| toasts.show(t().import.doubt(&doubt.warning)));
            }
        });
        Some(())
    });
}

/// The visitor's running imports, and the report of each that has ended.
#[component]
fn Imports() -> impl IntoView {
    let (text, importer, collections, poll) =
        (&t().import, Importer::get(), CollectionList::get(), Trigger::new());
    let answer = fetch(move || {
        poll.track();
        collections.changed.track();
        calls::library::imports()
    });
    // What was known outlasts a failed request, which would otherwise end the polling.
    let imports = Memo::new(move |known: Option<&Vec<ImportStatus>>| {
        answer.get().and_then(Result::ok).or_else(|| known.cloned()).unwrap_or_default()
    });
    Effect::new(move || {
        answer.track();
        if imports.read().iter().any(|import| import.stage != ImportStage::Ended) {
            browser::after(POLL, move || poll.notify());
        }
    });
    // What has happened since this page opened is shown open, and so is the latest import.
    let old = StoredValue::new(None::<Vec<ImportId>>);
    let entry = move |ImportStatus { id, file, stage, .. }| {
        let all = imports.get_untracked();
        let is_ended = |import: &&ImportStatus| import.stage == ImportStage::Ended;
        let is_old = old
            .write_value()
            .get_or_insert_with(|| {
                all.iter().skip(1).filter(is_ended).map(|import| import.id).collect()
            })
            .contains(&id);
        if stage == ImportStage::Ended {
            return view! { <Report id file open=!is_old /> }.into_any();
        }
        let progress = Memo::new(move |_| {
            imports
                .read()
                .iter()
                .find(|import| import.id == id)
                .map(|import| import.progress)
                .unwrap_or_default()
        });
        let share = Signal::derive(move || {
            progress.get().bytes as f64
                / progress.get().total_bytes.unwrap_or(u64::MAX).max(1) as f64
        });
        let words = Signal::derive(move || {
            if stage == ImportStage::Waiting {
                text.waiting.into()
            } else {
                text.progress(progress.get())
            }
        });
        let submitter = Submitter::for_buttons();
        let cancel = Callback::new(move |()| {
            collections.change(submitter, calls::library::cancel_import(id), drop)
        });
        view! { <Running file share words cancel /> }.into_any()
    };
    let uploading = Memo::new(move |_| importer.uploading.get().map(|(file, _)| file));
    let upload = move |file| {
        let share = Signal::derive(move || {
            importer.uploading.read().as_ref().map_or(1.0, |(_, share)| *share)
        });
        view! {
            <Running
                file
                share
                words=text.uploading.to_owned().into()
                cancel=Callback::new(move |()| importer.cancel_upload())
            />
        }
    };
    view! {
        {move || uploading.get().map(upload)}
        <For
            each=move || imports.get()
            key=|import| (import.id, import.stage as u8)
            children=entry
        />
    }
}

#[component]
fn Running(
    file: String,
    share: Signal<f64>,
    words: Signal<String>,
    cancel: Callback<()>,
) -> impl IntoView {
    view! {
        <section class="card running">
            <div class="grow">
                <h2>{file.clone()}</h2>
                <progress aria-label=file value=share></progress>
                <p class="muted">{words}</p>
            </div>
            <Button label=t().general.cancel on_press=cancel />
        </section>
    }
}
