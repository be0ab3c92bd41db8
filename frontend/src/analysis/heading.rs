//! What game this is, and what can be done with it as a whole.

use app::library::LaxDate;
use icondata_lu as icons;
use leptos::prelude::*;
use model::replay::{known_tag, title};
use rules::Variant;

use super::address::position_address;
use super::autosave::{Autosave, Subject};
use super::details::Details;
use super::study::Study;
use crate::addresses::library_game_address;
use crate::navigation::Navigator;
use crate::on_demand::on_demand;
use crate::setup::Launcher;
use crate::text::t;
use crate::ui::{Button, Dialog, IconButton};

pub fn caption(study: Study, subject: Subject) -> String {
    match subject {
        Subject::Loose(caption) => caption.into(),
        Subject::Position => t().analysis.board.into(),
        Subject::Library(_) | Subject::Played(_) => {
            title(&study.game.read_value().tags).unwrap_or_else(|| t().analysis.untitled.into())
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
    let study_name = tag("StudyName");
    let facts = [study_name, variant.map(|variant| t().setup.variant_name(variant)), date, site];
    let facts = facts.into_iter().flatten().collect::<Vec<_>>().join(" · ");
    let (more, tagging, discarding) =
        (RwSignal::new(false), RwSignal::new(false), RwSignal::new(false));
    let details = Details { study, autosave, more, tagging };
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
        Subject::Position => tagging.set(true),
        _ => autosave.save(),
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
            {on_demand!(panels, details: Details, Details::overview)}
        </Dialog>
        <Dialog
            open=tagging
            title=if autosave.subject == Subject::Position {
                text.save_title
            } else {
                text.edit_tags
            }
        >
            {on_demand!(panels, details: Details, Details::tag_form)}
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
