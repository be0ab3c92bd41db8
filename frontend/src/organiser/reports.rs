//! Lines of chat that have been reported, and a game's whole chat.

use app::organiser::ChatReport;
use app::play::ChatLine;
use app::{GameId, calls};
use leptos::prelude::*;

use super::{Desk, full_name};
use crate::browser;
use crate::text::t;
use crate::ui::{Button, Dialog, For, Show, Submitter, Toasts, fetch, loaded};

#[component]
pub fn Reports(reports: Memo<Option<Vec<ChatReport>>>) -> impl IntoView {
    let (text, desk, toasts, submitter) =
        (&t().organiser, Desk::get(), Toasts::get(), Submitter::for_buttons());
    let (reports, busy) = (move || reports.get().unwrap_or_default(), submitter.busy);
    let (game, reading) = (StoredValue::new(None), RwSignal::new(false));
    let row = move |report: ChatReport| {
        let (line, author, name) = (report.line, report.author.id, full_name(&report.author));
        let muted = StoredValue::new(text.is_muted(&name));
        let close =
            move |erase| desk.act(submitter, calls::organiser::close_report(line, erase), drop);
        let mute = move || {
            let done = muted.get_value();
            let both = async move {
                calls::organiser::mute(author, true).await?;
                calls::organiser::close_report(line, true).await
            };
            desk.act(submitter, both, move |()| toasts.show(done));
        };
        let read = move || {
            game.set_value(Some(report.game));
            reading.set(true);
        };
        view! {
            <li>
                <p class="grow">
                    <strong>{name}</strong>
                    " "
                    <q dir="auto">{report.text}</q>
                    <br />
                    <small>
                        {text
                            .reported_by(
                                &full_name(&report.reporter),
                                &browser::local_time(report.at),
                            )}
                    </small>
                </p>
                <div class="row">
                    <Button look="danger" label=text.erase_and_mute busy on_press=mute />
                    <Button label=text.erase busy on_press=move || close(true) />
                    <Button label=text.let_stand busy on_press=move || close(false) />
                    <Button look="quiet" label=text.read_chat on_press=read />
                </div>
            </li>
        }
    };
    view! {
        <Show when=move || !reports().is_empty()>
            <section class="card stack reports">
                <h2>{text.reports}</h2>
                <ul class="entries">
                    <For each=reports key=|report| report.line children=row />
                </ul>
            </section>
        </Show>
        <Dialog open=reading title=text.read_chat>
            {game.get_value().map(|game| view! { <ChatRecord game /> })}
        </Dialog>
    }
}

#[component]
pub fn ChatRecord(game: GameId) -> impl IntoView {
    let line = |line: ChatLine| {
        view! {
            <p>
                <strong>{full_name(&line.author)}</strong>
                " "
                <span dir="auto">{line.text.as_str().to_owned()}</span>
            </p>
        }
    };
    loaded(fetch(move || calls::organiser::chat(game)), move |lines: Vec<ChatLine>| {
        view! {
            {lines.is_empty().then(|| view! { <p class="muted">{t().organiser.nothing_said}</p> })}
            <div class="chat-record">{lines.into_iter().map(line).collect_view()}</div>
        }
    })
}
