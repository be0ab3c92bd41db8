//! An organiser's form for new homework.

use app::library::CollectionId;

use app::training::{Assignment, Material, Side, Theme, TrainingFault};
use app::{DisplayName, Error, Result, calls};
use js_sys::Date;
use leptos::prelude::*;
use rules::Color;

use super::fields::{DueDay, Pupils, day_of, end_of};
use crate::addresses::homework_address;
use crate::collection_list::CollectionList;
use crate::navigation::Navigator;
use crate::text::t;
use crate::ui::{
    Binding, Form, Show, SubmitButton, Submitter, TextField, fetch, segmented, select,
};

#[derive(Clone, Copy, PartialEq)]
enum Kind {
    Puzzles,
    Positions,
    Repertoire,
}

const WEEK_MILLIS: f64 = 7.0 * 86_400_000.0;

#[component]
pub fn GivingForm() -> impl IntoView {
    let (text, navigator, submitter, collections) =
        (&t().homework, Navigator::get(), Submitter::for_form(), CollectionList::watch());
    let (title, day, kind, pupils) = (
        RwSignal::new(text.title.to_owned()),
        RwSignal::new(day_of(Date::now() + WEEK_MILLIS)),
        RwSignal::new(Kind::Puzzles),
        RwSignal::new(Vec::new()),
    );
    let (theme, rating, count) =
        (RwSignal::new(None::<Theme>), RwSignal::new(800), RwSignal::new(12));
    let (collection, side, chapter) = (
        RwSignal::new(None::<CollectionId>),
        RwSignal::new(Color::White),
        RwSignal::new(None::<String>),
    );
    let supply = fetch(calls::puzzles::results);
    let themes = move || {
        let found = supply
            .get()
            .and_then(Result::ok)
            .into_iter()
            .flat_map(|it| it.themes)
            .filter(|it| it.available > 0);
        [(None, t().puzzles.any_theme.into())]
            .into_iter()
            .chain(found.map(|it| {
                (Some(it.theme), format!("{} ({})", t().puzzles.theme(it.theme), it.available))
            }))
            .collect()
    };
    let repertoire = fetch(move || {
        chapter.set(None);
        calls::repertoire::get(Side(side.get()))
    });
    let chapters = move || {
        let found = repertoire.get().and_then(Result::ok).into_iter().flat_map(|it| it.chapters);
        [(None, text.all_chapters.into())]
            .into_iter()
            .chain(found.map(|it| (Some(it.name.clone()), t().repertoire.chapter_name(&it.name))))
            .collect()
    };
    let assignment = move || {
        let material = match kind.get() {
            Kind::Puzzles => {
                Material::Puzzles { theme: theme.get(), rating: rating.get(), count: count.get() }
            }
            Kind::Positions => {
                Material::Collection(collection.get().ok_or(TrainingFault::NoTasks)?)
            }
            Kind::Repertoire => {
                Material::Repertoire { side: Side(side.get()), chapter: chapter.get() }
            }
        };
        let due_at = end_of(&day.get());
        Ok::<_, Error>(Assignment {
            title: DisplayName::try_from(title.get())?,
            material,
            pupils: pupils.get(),
            due_at,
        })
    };
    let give = move || {
        let assignment = untrack(assignment);
        submitter.submit(async move { calls::homework::give(assignment?).await }, move |id| {
            navigator.go(&homework_address(id))
        });
    };
    let numbers = |all: &'static [u16]| {
        move || all.iter().map(|&number| (number, number.to_string())).collect()
    };
    view! {
        <Form look="stack" submitter on_submit=give>
            <div class="columns">
                <div class="stack">
                    <div class="row end even">
                        <TextField label=text.name text=Binding::of(title) />
                        <DueDay day />
                    </div>
                    {segmented(
                        "kinds",
                        text.kind,
                        Binding::of(kind),
                        [Kind::Puzzles, Kind::Positions, Kind::Repertoire]
                            .into_iter()
                            .zip(text.kinds),
                    )}
                    <Show when=move || {
                        kind.get() == Kind::Puzzles
                    }>
                        {select(t().puzzles.theme_label, Binding::of(theme), themes)}
                        <div class="row even">
                            {select(
                                text.rating,
                                Binding::of(rating),
                                numbers(&[600, 800, 1000, 1200, 1400, 1600, 1800, 2000, 2200]),
                            )}
                            {select(
                                text.count,
                                Binding::of(count),
                                || {
                                    [6, 12, 18, 24, 36]
                                        .map(|count: u8| (count, count.to_string()))
                                        .into()
                                },
                            )}
                        </div> <p class="muted">{text.puzzles_help}</p>
                    </Show>
                    <Show when=move || {
                        kind.get() == Kind::Positions
                    }>
                        {select(
                            t().library.collection,
                            Binding::of(collection),
                            move || {
                                [(None, "…".into())]
                                    .into_iter()
                                    .chain(
                                        collections
                                            .all()
                                            .iter()
                                            .filter(|it| collections.title(it.collection.id).is_some())
                                            .map(|it| (Some(it.collection.id), collections.name(it))),
                                    )
                                    .collect()
                            },
                        )} <p class="muted">{text.positions_help}</p>
                    </Show>
                    <Show when=move || kind.get() == Kind::Repertoire>
                        <div class="row even">
                            {select(
                                t().repertoire.colours,
                                Binding::of(side),
                                || Color::ALL.map(|side| (side, t().board.color(side))).into(),
                            )} {select(t().repertoire.chapter, Binding::of(chapter), chapters)}
                        </div>
                        <p class="muted">{text.repertoire_help}</p>
                    </Show>
                </div>
                <Pupils legend=text.pupils chosen=pupils />
            </div>
            <div class="dialog-foot">
                {submitter.problem()}
                <SubmitButton submitter look="primary large" label=text.hand_out />
            </div>
        </Form>
    }
}
