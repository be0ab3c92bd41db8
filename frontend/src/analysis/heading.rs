//! What game this is, and what can be done with it as a whole.

use app::library::LaxDate;
use icondata_lu as icons;
use leptos::prelude::*;
use model::replay::known_tag;
use rules::pgn::Tags;
use rules::{Position, Variant};
use web_sys::{Blob, SubmitEvent, Url};

use super::address::position_address;
use super::autosave::{Autosave, Subject};
use super::study::Study;
use crate::addresses::library_game_address;
use crate::navigation::Navigator;
use crate::setup::Launcher;
use crate::text::t;
use crate::ui::{Binding, Button, Dialog, Icon, IconButton, TextField};

pub fn caption(study: Study, subject: Subject) -> String {
    match subject {
        Subject::Loose(caption) => caption.into(),
        Subject::Position => t().analysis.board.into(),
        Subject::Library(_) | Subject::Played(_) => {
            known_tag(&study.game.read_value().tags, "Event")
                .unwrap_or_else(|| t().analysis.untitled.into())
        }
    }
}

#[component]
pub fn Heading(study: Study, autosave: Autosave) -> impl IntoView {
    let (text, launcher, navigator) = (&t().analysis, Launcher::get(), Navigator::get());
    let position = move || study.replay.read_untracked().position().clone();
    let tag = move |name| known_tag(&study.game.read_value().tags, name);
    let variant = Some(position().variant()).filter(|&variant| variant != Variant::Standard);
    let site = tag("Site").filter(|site| !site.contains("://"));
    let date = tag("Date").and_then(|date| date.parse::<LaxDate>().ok()).map(String::from);
    let facts = [variant.map(|variant| t().setup.variant_name(variant)), date, site];
    let facts = facts.into_iter().flatten().collect::<Vec<_>>().join(" · ");
    let (more, naming, discarding) =
        (RwSignal::new(false), RwSignal::new(false), RwSignal::new(false));
    let notice =
        move || match (study.room.notice.get(), autosave.has_changes.get(), autosave.my_copy) {
            (Some(notice), ..) => notice.into_any(),
            (None, true, _) => view! {
                {text.unsaved}
                " "
                <button type="button" class="link" on:click=move |_| discarding.set(true)>
                    {text.discard}
                </button>
            }
            .into_any(),
            (None, false, Some(copy)) => {
                view! { <a href=library_game_address(copy, None)>{text.open_my_copy}</a> }
                    .into_any()
            }
            (None, false, None) => facts.clone().into_any(),
        };
    let save = move || match autosave.subject {
        Subject::Position => naming.set(true),
        _ => autosave.save(None),
    };
    let discard = move || {
        discarding.set(false);
        autosave.discard();
    };
    view! {
        <div class="prompt heading">
            <div>
                <p class="headline" title=caption(study, autosave.subject)>
                    {caption(study, autosave.subject)}
                </p>
                <p class="notice">{notice}</p>
            </div>
            <Button
                class:lit=move || autosave.has_changes.get()
                label=move || {
                    let copies = autosave.would_copy.get() && autosave.has_changes.get();
                    if copies { text.save_copy } else { t().general.save }
                }
                look="quiet"
                disabled=Signal::derive(move || !autosave.can_save())
                busy=autosave.submitter.busy
                on_press=save
            />
            <IconButton
                icon=icons::LuSwords
                label=text.play_from_here
                idle=Signal::derive(move || study.replay.read().line().forced_ending().is_some())
                on_press=move || launcher.open_from(&position())
            />
            <IconButton
                icon=icons::LuPencilRuler
                label=text.edit_position
                on_press=move || navigator.go(&position_address("/editor", &position()))
            />
            <IconButton icon=icons::LuEllipsis label=text.details on_press=move || more.set(true) />
        </div>
        <Dialog open=more title=text.details>
            <FenForm position=position() on_go=move || more.set(false) />
            <div class="row">
                <a
                    class="button"
                    href=file_address(&autosave.game().to_pgn())
                    download="rookery-analysis.pgn"
                >
                    <Icon icon=icons::LuDownload />
                    {t().game.download}
                </a>
            </div>
            <TagList tags=study.game.read_value().tags.clone() />
        </Dialog>
        <Dialog open=naming title=text.save_title>
            <NameForm on_name=move |name: String| {
                naming.set(false);
                autosave.save(Some(&name));
            } />
        </Dialog>
        <Dialog open=discarding title=text.discard_title>
            <p>{text.discard_warning}</p>
            <div class="dialog-foot">
                <Button
                    attr:data-autofocus=""
                    label=text.keep
                    on_press=move || discarding.set(false)
                />
                <Button label=text.discard_all look="danger" on_press=discard />
            </div>
        </Dialog>
    }
}

/// The position's FEN, to copy, or to replace with another.
#[component]
fn FenForm(position: Position, #[prop(into)] on_go: Callback<()>) -> impl IntoView {
    let (text, navigator) = (&t().analysis, Navigator::get());
    let (fen, fault) = (RwSignal::new(position.fen()), RwSignal::new(None));
    let submit = move |submit: SubmitEvent| {
        submit.prevent_default();
        let typed = fen.get_untracked();
        let variant = if typed == position.fen() { position.variant() } else { Variant::Standard };
        match Position::from_fen(&typed, variant) {
            Ok(position) => {
                on_go.run(());
                navigator.go(&position_address("/analysis", &position));
            }
            Err(error) => fault.set(Some(t().errors.describe(&error.into()))),
        }
    };
    view! {
        <form class="fen-form" on:submit=submit>
            <TextField label=text.fen text=Binding::of(fen) />
            <button class="button">{text.analyse}</button>
            <p class="problem" role="alert">
                {fault}
            </p>
        </form>
    }
}

#[component]
fn NameForm(#[prop(into)] on_name: Callback<(String,)>) -> impl IntoView {
    let (text, name) = (&t().analysis, RwSignal::new(String::new()));
    let submit = move |submit: SubmitEvent| {
        submit.prevent_default();
        let name = name.get_untracked();
        let name = Some(name.trim()).filter(|name| !name.is_empty());
        on_name.run((name.unwrap_or(text.name_example).to_owned(),));
    };
    view! {
        <form on:submit=submit>
            <TextField
                attr:data-autofocus=""
                label=text.name
                example=text.name_example
                text=Binding::of(name)
            />
            <div class="dialog-foot">
                <button class="button primary">{t().general.save}</button>
            </div>
        </form>
    }
}

/// An address from which this text can be downloaded, while the calling component lives.
pub fn file_address(pgn: &str) -> String {
    let blob = Blob::new_with_str_sequence(&js_sys::Array::of1(&pgn.into()));
    let address = blob.and_then(|blob| Url::create_object_url_with_blob(&blob)).unwrap_or_default();
    let spent = address.clone();
    on_cleanup(move || _ = Url::revoke_object_url(&spent));
    address
}

#[component]
fn TagList(tags: Tags) -> impl IntoView {
    let row = |(name, value): (&str, &str)| {
        view! {
            <div>
                <dt>{name.to_owned()}</dt>
                <dd>{value.to_owned()}</dd>
            </div>
        }
    };
    (!tags.is_empty())
        .then(|| view! { <dl class="tags">{tags.iter().map(row).collect_view()}</dl> })
}
