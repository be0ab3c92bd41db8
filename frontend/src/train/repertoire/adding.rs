//! The ways into a repertoire, and out of it as PGN.

use app::training::{AddedMoves, Addition, MAX_REPERTOIRE_BYTES, Side};
use app::{Error, calls};
use icondata_lu as icons;
use leptos::prelude::*;
use rules::Color;
use wasm_bindgen_futures::JsFuture;
use web_sys::File;

use crate::addresses::build_address;
use crate::browser;
use crate::importer::Importer;
use crate::text::t;
use crate::ui::{Button, Icon, LinkButton, Show, Submitter};

async fn add_file(side: Color, file: File) -> app::Result<AddedMoves> {
    if file.size() > MAX_REPERTOIRE_BYTES as f64 {
        return Err(Error::TooLarge { limit: MAX_REPERTOIRE_BYTES as u64 });
    }
    let bytes = JsFuture::from(file.array_buffer()).await.or(Err(Error::Unreachable))?;
    let name = file.name();
    let chapter = name.rsplit_once('.').map_or(&*name, |(stem, _)| stem).to_owned();
    calls::repertoire::add(
        Side(side),
        chapter,
        Addition::Pgn(js_sys::Uint8Array::new(&bytes).to_vec()),
    )
    .await
}

#[component]
pub fn Adding(side: Color, has_any: Memo<bool>, changed: Trigger) -> impl IntoView {
    let (text, submitter, outcome) = (&t().repertoire, Submitter::for_steps(), RwSignal::new(None));
    let tell = move |added: AddedMoves| {
        outcome.try_set(Some(text.added(&added)));
        changed.notify();
    };
    let take = move |files: Vec<File>| {
        outcome.set(None);
        let adding = async move {
            let mut all = AddedMoves::default();
            for file in files {
                let AddedMoves { added, unconnected } =
                    add_file(side, file).await.inspect_err(|_| changed.notify())?;
                all.added += added;
                all.unconnected.extend(unconnected);
            }
            Ok(all)
        };
        submitter.submit(adding, tell);
    };
    Importer::get().divert(move |files| {
        take(files.to_vec());
        true
    });
    let choose = move |input: web_sys::HtmlInputElement| {
        input
            .files()
            .filter(|files| files.length() > 0)
            .inspect(|files| take(browser::files_of(files)));
        input.set_value("");
    };
    let propose = move || {
        outcome.set(None);
        submitter.submit(
            calls::repertoire::add(Side(side), text.from_my_games.into(), Addition::OwnGames),
            tell,
        );
    };
    let export = move || {
        submitter.submit(calls::repertoire::pgn(Side(side)), move |pgn| {
            browser::save_file(&format!("repertoire-{side}.pgn"), &pgn)
        })
    };
    view! {
        <section class="card stack">
            <h2>{move || if has_any.get() { text.add_lines } else { text.empty }}</h2>
            <p class="muted">{text.help}</p>
            <div class="row">
                <LinkButton icon=icons::LuPencil label=text.build href=build_address(side, &[]) />
                <label class="button file-button">
                    <Icon icon=icons::LuUpload />
                    {text.from_pgn}
                    <input
                        type="file"
                        multiple
                        disabled=submitter.busy
                        on:change:target=move |e| choose(e.target())
                    />
                </label>
                <Button
                    icon=icons::LuSparkles
                    label=text.propose
                    busy=submitter.busy
                    on_press=propose
                />
                <Show when=move || has_any.get()>
                    <Button
                        look="quiet"
                        icon=icons::LuDownload
                        label=text.export
                        busy=submitter.busy
                        on_press=export
                    />
                </Show>
            </div>
            <p role="status">{outcome}</p>
            {submitter.problem()}
        </section>
    }
}
