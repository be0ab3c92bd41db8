use icondata_lu as icons;
use leptos::prelude::*;

use super::{IconButton, Show};
use crate::text::t;

/// Pages are counted from 0. A list of one page shows nothing.
#[component]
pub fn Pager(
    #[prop(into)] page: Signal<u32>,
    #[prop(into)] pages: Signal<u32>,
    on_turn: Callback<u32>,
) -> impl IntoView {
    let text = &t().general;
    let turn = move |icon, label, to: fn(u32, u32) -> u32| {
        let target = move || to(page.get(), pages.get().saturating_sub(1));
        let idle = Signal::derive(move || target() == page.get());
        view! {
            <IconButton
                icon=Signal::stored(icon)
                label=Signal::stored(label)
                idle
                on_press=move || on_turn.run(target())
            />
        }
    };
    view! {
        <Show when=move || { pages.get() > 1 }>
            <nav class="pager" aria-label=text.pages>
                {turn(icons::LuChevronFirst, text.first_page, |_, _| 0)}
                {turn(icons::LuChevronLeft, text.previous_page, |page, _| page.saturating_sub(1))}
                <span>{move || text.page_of(page.get() + 1, pages.get())}</span>
                {turn(icons::LuChevronRight, text.next_page, |page, last| last.min(page + 1))}
                {turn(icons::LuChevronLast, text.last_page, |_, last| last)}
            </nav>
        </Show>
    }
}
