use leptos::prelude::*;

use crate::browser::Surroundings;

#[component]
pub fn Icon(#[prop(into)] icon: Signal<icondata_core::Icon>) -> impl IntoView {
    view! {
        <svg
            class="icon"
            viewBox="0 0 24 24"
            aria-hidden="true"
            inner_html=move || icon.get().data
        ></svg>
    }
}

/// A button with words, and perhaps an icon before them.
#[component]
pub fn Button(
    #[prop(into)] label: TextProp,
    #[prop(into)] on_press: Callback<()>,
    #[prop(optional)] icon: Option<icondata_core::Icon>,
    /// `primary`, `danger`, `quiet`, `large` or `tool`.
    #[prop(optional)]
    look: &'static str,
    #[prop(optional, into)] disabled: Signal<bool>,
    /// Unlike a disabled button, a busy one keeps the keyboard's focus.
    #[prop(optional, into)]
    busy: Signal<bool>,
) -> impl IntoView {
    let surroundings = Surroundings::keep_focus();
    let is_busy = move || busy.get().then_some("true");
    let mut was_pressed = false;
    view! {
        <button
            type="button"
            class=format!("button {look}")
            disabled=disabled
            aria-busy=is_busy
            aria-disabled=is_busy
            on:click=move |press| {
                was_pressed |= press.detail() <= 1;
                if was_pressed && !busy.get_untracked() {
                    surroundings.note(&press);
                    on_press.run(());
                }
            }
        >
            {icon.map(|icon| view! { <Icon icon /> })}
            <span>{move || label.get()}</span>
        </button>
    }
}

#[component]
pub fn LinkButton(
    #[prop(into)] label: TextProp,
    #[prop(into)] href: TextProp,
    #[prop(optional)] icon: Option<icondata_core::Icon>,
    #[prop(optional)] look: &'static str,
    #[prop(optional)] download: bool,
) -> impl IntoView {
    view! {
        <a class=format!("button {look}") href=move || href.get() download=download.then_some("")>
            {icon.map(|icon| view! { <Icon icon /> })}
            <span>{move || label.get()}</span>
        </a>
    }
}

/// A button that is only an icon. `pressed` makes it a toggle.
#[component]
pub fn IconButton(
    #[prop(into)] icon: Signal<icondata_core::Icon>,
    #[prop(into)] label: Signal<&'static str>,
    #[prop(into)] on_press: Callback<()>,
    #[prop(optional, into)] pressed: Option<Signal<bool>>,
    /// Unlike a disabled button, an idle one keeps the keyboard's focus.
    #[prop(optional, into)]
    idle: Signal<bool>,
    #[prop(optional, into)] busy: Signal<bool>,
) -> impl IntoView {
    view! {
        <button
            type="button"
            class="icon-button"
            aria-label=label
            title=label
            aria-pressed=move || pressed.map(|pressed| pressed.get().to_string())
            aria-busy=move || busy.get().then_some("true")
            aria-disabled=move || (idle.get() || busy.get()).then_some("true")
            on:click=move |_| {
                if !idle.get_untracked() && !busy.get_untracked() {
                    on_press.run(());
                }
            }
        >
            <Icon icon />
        </button>
    }
}

/// A download that is only an icon.
#[component]
pub fn IconLink(icon: icondata_core::Icon, label: &'static str, href: String) -> impl IntoView {
    view! {
        <a class="icon-button" href=href download="" aria-label=label title=label>
            <Icon icon />
        </a>
    }
}
