//! A game's tags, to read and to correct, and the ways to share it.

use app::calls;
use app::library::Choice;
use icondata_lu as icons;
use leptos::prelude::*;
use model::picture::Picture;
use model::tag_form::TagForm;
use rules::pgn::{PgnGame, Tags};
use rules::{Position, Rules, Variant};
use web_sys::SubmitEvent;

use super::address::position_address;
use super::autosave::{Autosave, Subject};
use super::study::Study;
use crate::addresses::{analysis_address, game_address};
use crate::browser;
use crate::navigation::{Navigator, address};
use crate::tag_fields::TagFields;
use crate::text::t;
use crate::ui::{Binding, Button, Form, Icon, SubmitButton, Submitter, TextField, fetch};

#[derive(Clone, Copy)]
pub struct Details {
    pub study: Study,
    pub autosave: Autosave,
    /// Whether each of the two dialogs is open.
    pub more: RwSignal<bool>,
    pub tagging: RwSignal<bool>,
}

impl Details {
    pub fn overview(self) -> impl IntoView {
        let Self { study, more, tagging, .. } = self;
        let edit = move || {
            more.set(false);
            tagging.set(true);
        };
        let print = move || {
            more.set(false);
            browser::after_paint(|| _ = window().print());
        };
        view! {
            <FenForm position=study.position.get_untracked() on_go=move || more.set(false) />
            <Copies details=self />
            <Downloads details=self />
            <div class="row even">
                <Button icon=icons::LuPrinter label=t().paper.print on_press=print />
                <Button icon=icons::LuPencil label=t().analysis.edit_tags on_press=edit />
            </div>
            <TagList tags=study.game.read_value().tags.clone() />
        }
    }

    pub fn tag_form(self) -> impl IntoView {
        let Self { autosave, tagging, .. } = self;
        let (text, submitter, game) = (&t().details, Submitter::for_form(), autosave.game());
        let (form, fault) =
            (RwSignal::new(TagForm::of(&game.tags, game.result)), RwSignal::new(None));
        let is_analysis = autosave.subject == Subject::Position;
        let submit = move || {
            let (mut form, game) = (form.get_untracked(), autosave.game());
            if is_analysis && form.event.trim().is_empty() {
                form.event = text.unnamed.into();
            }
            match form.tags(&game.tags) {
                Ok(tags) => autosave.save_as(
                    PgnGame { tags, result: form.result, ..game },
                    submitter,
                    move || _ = tagging.try_set(false),
                ),
                Err(refused) => fault.set(Some(refused)),
            }
        };
        Effect::watch(move || form.track(), move |(), _, _| fault.set(None), false);
        let problem = move || {
            let refusal = || submitter.refusal().map(|error| t().errors.describe(&error));
            fault.read().as_ref().map(|fault| text.fault(fault)).or_else(refusal)
        };
        let copies = autosave.would_copy.get_untracked();
        browser::after_paint(|| {
            _ = document()
                .body()
                .inspect(|page| browser::focus(page, "dialog [data-autofocus] input"))
        });
        view! {
            <Form look="tag-form" submitter on_submit=submit>
                {copies.then(|| view! { <p class="muted">{text.not_yours}</p> })}
                <TagFields form is_analysis />
                <div class="dialog-foot">
                    <p class="problem" role="alert">
                        {problem}
                    </p>
                    <SubmitButton
                        submitter
                        look="primary"
                        label=if copies { t().analysis.save_copy } else { t().general.save }
                    />
                </div>
            </Form>
        }
    }

    /// The path of this move. What the library does not have is given as a position.
    fn path(self) -> String {
        let (replay, side) =
            (self.study.replay.read_untracked(), self.study.orientation.get_untracked());
        let is_stored = replay.is_on_game() || !self.autosave.has_changes.get_untracked();
        let page = match self.autosave.subject {
            Subject::Library(id) if is_stored => game_address(id),
            Subject::Played(id) if replay.is_on_game() => analysis_address(id),
            _ => return position_address("/analysis", replay.position()),
        };
        let mut query = vec![("ply", replay.ply().to_string()), ("color", side.key().into())];
        query.extend((!replay.is_on_game()).then(|| ("fen", replay.position().fen())));
        address(&page, &query)
    }
}

#[component]
fn Copies(details: Details) -> impl IntoView {
    let (text, outcome) = (&t().details, RwSignal::new(""));
    let (origin, path) =
        (|| location().origin().unwrap_or_default(), StoredValue::new(details.path()));
    // On the server's own computer, the address in the browser is of no use to others.
    let shared = fetch(move || calls::club::share(origin(), path.get_value()));
    let link = move || match shared.get_untracked() {
        Some(Ok(Some(share))) => share.link,
        _ => origin() + &path.read_value(),
    };
    let copy = move |words: String, done| {
        outcome.set(if browser::copy(&words) { done } else { text.not_copied })
    };
    view! {
        <fieldset>
            <legend>{text.copy}</legend>
            <div class="row even">
                <Button
                    label=text.fen
                    on_press=move || copy(
                        details.study.position.get_untracked().fen(),
                        text.fen_copied,
                    )
                />
                <Button
                    label=text.pgn
                    on_press=move || copy(details.autosave.game().to_pgn(), text.pgn_copied)
                />
                <Button
                    class:wider=true
                    label=text.link
                    on_press=move || copy(link(), text.link_copied)
                />
            </div>
            <p class="muted copied" role="status">
                {outcome}
            </p>
        </fieldset>
    }
}

#[component]
fn Downloads(details: Details) -> impl IntoView {
    let (text, Details { study, autosave, .. }) = (&t().details, details);
    let picture = study.replay.with_untracked(|replay| Picture {
        board: replay.position().board().clone(),
        orientation: study.orientation.get_untracked(),
        shapes: replay.notes().shapes.clone(),
    });
    let svg = StoredValue::new(browser::svg_address(&picture.to_svg()));
    let png = fetch(move || {
        let svg = svg.get_value();
        async move { Ok(browser::png_address(&svg).await) }
    });
    let link = |href: String, file: &'static str, label: &'static str| {
        view! {
            <a class="button" href=href download=file>
                <Icon icon=icons::LuDownload />
                {label}
            </a>
        }
    };
    view! {
        <fieldset>
            <legend>{text.download}</legend>
            <div class="row even">
                {link(
                    browser::file_address(&autosave.game().to_pgn()),
                    "rookery-analysis.pgn",
                    text.pgn,
                )} {link(svg.get_value(), "rookery-diagram.svg", "SVG")}
                {move || Some(link(png.get()?.ok()??, "rookery-diagram.png", "PNG"))}
            </div>
        </fieldset>
    }
}

/// The position's FEN, to replace with another.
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
