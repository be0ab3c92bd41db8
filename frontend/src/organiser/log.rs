use app::calls;
use app::organiser::{LogEntry, PAGE};
use leptos::prelude::*;

use crate::browser;
use crate::navigation::Navigator;
use crate::text::t;
use crate::ui::{LinkButton, fetch, loaded};

/// What organisers have done, newest first.
#[component]
pub fn Log() -> impl IntoView {
    let (text, navigator) = (&t().organiser, Navigator::get());
    let entries = fetch(move || {
        calls::organiser::log(navigator.parameter("before").and_then(|id| id.parse().ok()))
    });
    let row = |entry: &LogEntry| {
        let organiser = entry.organiser.clone().unwrap_or_else(|| text.command_line.into());
        view! {
            <li>
                <p class="grow">
                    <strong>{organiser}</strong>
                    " "
                    {text.deed(&entry.deed, entry.subject.as_deref().unwrap_or(text.the_club))}
                </p>
                <small>{browser::local_time(entry.at)}</small>
            </li>
        }
        .into_any()
    };
    let show = move |entries: Vec<LogEntry>| {
        let last = entries.get(LogEntry::PAGE_SIZE as usize - 1).map(|last| last.id);
        view! {
            <ul class="entries">{entries.iter().map(row).collect_view()}</ul>
            {last
                .map(|last| {
                    view! {
                        <LinkButton
                            href=format!("{PAGE}?tab=log&before={last}")
                            label=text.earlier
                        />
                    }
                })}
        }
    };
    view! { <section class="card stack">{loaded(entries, show)}</section> }
}
