use icondata_lu as icons;
use leptos::prelude::*;
use model::replay::Replay;
use rules::Variant;
use rules::pgn::Tags;

use crate::room::Room;
use crate::text::t;
use crate::ui::{Dialog, IconButton};

/// A tag's value, unless it only says that it is unknown.
pub fn known(tags: &Tags, name: &str) -> Option<String> {
    let value = tags.get(name)?.trim();
    // A date's unknown month and day are written `1906.??.??`.
    let known_part = value.trim_end_matches(['?', '.']);
    let shown = if name == "Date" { known_part } else { value };
    (!matches!(known_part, "" | "-")).then(|| shown.to_owned())
}

/// What game this is, and where the reader is in it.
#[component]
pub fn Heading(
    room: Room,
    tags: StoredValue<Tags>,
    #[prop(optional_no_strip)] caption: Option<&'static str>,
    replay: RwSignal<Replay>,
    children: Children,
) -> impl IntoView {
    let (text, tags_open) = (&t().replay, RwSignal::new(false));
    let tag = move |name| known(&tags.read_value(), name);
    let variant = Some(replay.read_untracked().position().variant())
        .filter(|&variant| variant != Variant::Standard);
    let facts = [variant.map(|variant| variant.pgn_name().to_owned()), tag("Date"), tag("Site")];
    let facts = facts.into_iter().flatten().collect::<Vec<_>>().join(" · ");
    let evaluation = move || {
        let eval = replay.with(|replay| replay.tree().notes(replay.node()).eval)?;
        Some(text.evaluation(&eval.score.to_string()))
    };
    let in_variation = Memo::new(move |_| !replay.read().is_on_main_line());
    let all_tags = move || {
        let row = |(name, value): (&str, &str)| {
            view! {
                <div>
                    <dt>{name.to_owned()}</dt>
                    <dd>{value.to_owned()}</dd>
                </div>
            }
        };
        tags.read_value().iter().map(row).collect_view()
    };
    view! {
        <div class="prompt heading">
            <div>
                <p class="headline">
                    {caption
                        .map(str::to_owned)
                        .or_else(|| tag("Event"))
                        .unwrap_or_else(|| text.untitled.into())}
                </p>
                <p class="notice">
                    {move || room.notice.get().or_else(evaluation).unwrap_or_else(|| facts.clone())}
                </p>
            </div>
            <Show when=move || in_variation.get()>
                <IconButton
                    icon=icons::LuCornerUpLeft
                    label=text.main_line
                    on_press=move || replay.write().leave_variation()
                />
            </Show>
            <Show when=move || !tags.read_value().is_empty()>
                <IconButton
                    icon=icons::LuInfo
                    label=text.details
                    on_press=move || tags_open.set(true)
                />
            </Show>
            {children()}
        </div>
        <Dialog open=tags_open title=text.details>
            <dl class="tags">{all_tags()}</dl>
        </Dialog>
    }
}
