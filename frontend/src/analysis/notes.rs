//! Writing comments and glyphs on the current move.

use leptos::prelude::*;
use model::replay::{GLYPHS_OF_MOVES, GLYPHS_OF_POSITIONS};
use model::sheet::sign;
use rules::tree::{Nag, NodeId, Notes};

use super::Toggle;
use super::study::Study;
use crate::text::t;
use crate::ui::{Button, Show};

#[component]
pub fn NotesPanel(study: Study) -> impl IntoView {
    let (text, Study { replay, node, .. }) = (&t().analysis, study);
    let title = move || match replay.read().move_text() {
        Some(played) => text.comment_on(&played),
        None => text.introduction.into(),
    };
    // Once there, the field stays while it is emptied.
    let has_lead_in =
        Memo::new(move |_| node.with(|_| !replay.read_untracked().notes().before.is_empty()));
    let is_move = Memo::new(move |_| node.get() != NodeId::ROOT);
    view! {
        <div class="tab-body notes">
            <Show when=move || has_lead_in.get()>
                <Comment
                    study
                    label=text.lead_in.to_owned()
                    read=|notes| &notes.before
                    write=|notes| &mut notes.before
                />
            </Show>
            <Comment
                study
                label=Signal::derive(title)
                read=|notes| &notes.after
                write=|notes| &mut notes.after
            />
            <Show when=move || is_move.get()>
                <Glyphs study label=text.move_glyphs glyphs=&GLYPHS_OF_MOVES />
                <Glyphs study label=text.position_glyphs glyphs=&GLYPHS_OF_POSITIONS />
                <Toggle
                    pressed=Signal::derive(move || {
                        replay.read().notes().glyphs.contains(&Nag::DIAGRAM)
                    })
                    on_press=move || study.change(|replay| replay.toggle_glyph(Nag::DIAGRAM))
                >
                    {text.diagram_here}
                </Toggle>
            </Show>
            <Show when=move || !replay.read().notes().shapes.is_empty()>
                <Button
                    look="quiet"
                    label=text.clear_shapes
                    on_press=move || {
                        study.change(|replay| replay.annotate(|notes| notes.shapes.clear()))
                    }
                />
            </Show>
        </div>
    }
}

#[component]
fn Comment(
    study: Study,
    #[prop(into)] label: Signal<String>,
    read: fn(&Notes) -> &String,
    write: fn(&mut Notes) -> &mut String,
) -> impl IntoView {
    let words = Memo::new(move |_| read(study.replay.read().notes()).clone());
    view! {
        <label class="field">
            {label}
            <textarea
                prop:value=words
                on:input:target=move |typed| {
                    let words = typed.target().value();
                    study.change(|replay| replay.annotate(|notes| *write(notes) = words));
                }
                on:keydown:target=|key| {
                    if key.key() == "Escape" && !key.is_composing() {
                        key.target().blur().ok();
                    }
                }
            ></textarea>
        </label>
    }
}

#[component]
fn Glyphs(study: Study, label: &'static str, glyphs: &'static [Nag]) -> impl IntoView {
    let button = move |&glyph: &Nag| {
        view! {
            <Toggle
                label=t().glyphs.name(glyph)
                pressed=Signal::derive(move || study.replay.read().notes().glyphs.contains(&glyph))
                on_press=move || study.change(|replay| replay.toggle_glyph(glyph))
            >
                {sign(glyph)}
            </Toggle>
        }
    };
    view! {
        <fieldset>
            <legend>{label}</legend>
            <div class="toggles glyphs">{glyphs.iter().map(button).collect_view()}</div>
        </fieldset>
    }
}
