use app::club::OpenTable;
use leptos::prelude::*;
use model::table::side_of;

use super::Club;
use crate::addresses::table_address;
use crate::session::Session;
use crate::text::{name, t};
use crate::ui::{Button, For, LinkButton};

/// Open tables, each with what the visitor can do about it.
#[component]
pub fn TableRows(#[prop(into)] tables: Signal<Vec<OpenTable>>) -> impl IntoView {
    let (text, club, session) = (&t().club, Club::get(), Session::get());
    let me = Memo::new(move |_| session.me().map(|me| me.id));
    let row = move |table: OpenTable, me| {
        let (id, terms) = (table.id, text.terms(&table.terms, side_of(&table, me)));
        let (busy, on_press) = (club.busy(), move || club.leave(id));
        let leave = move |label| view! { <Button look="quiet" label busy on_press /> };
        let (title, leave, go) = if table.seats(me) {
            let open = view! { <LinkButton label=text.open_table href=table_address(id) /> };
            let label = if table.host.id == me { text.withdraw } else { text.leave_table };
            (text.waiting_for(&table), Some(leave(label)), open.into_any())
        } else {
            let (host, is_challenge) = (name(&table.host), table.challenges(me));
            let label = if is_challenge { text.accept } else { text.join };
            let on_press = move || club.join(&table);
            let join = view! { <Button look="primary" label busy on_press /> };
            let title = if is_challenge { text.challenges_you(&host) } else { host };
            (title, is_challenge.then(|| leave(text.decline)), join.into_any())
        };
        view! {
            <li>
                <p class="grow">
                    <strong>{title}</strong>
                    <small>{terms}</small>
                </p>
                {leave}
                {go}
            </li>
        }
    };
    let keyed = move || {
        me.get()
            .into_iter()
            .flat_map(|me| tables.get().into_iter().map(move |table| (table, me)))
            .collect::<Vec<_>>()
    };
    view! {
        <ul class="card entries">
            <For
                each=keyed
                key=|(table, me)| (
                    table.id,
                    table.revision,
                    name(&table.host),
                    table.seats(*me),
                    text.waiting_for(table),
                )
                children=move |(table, me)| row(table, me)
            />
        </ul>
    }
}
