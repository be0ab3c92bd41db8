//! Form controls over one field of a larger value.

use std::str::FromStr;

use leptos::prelude::*;

pub struct Binding<T: Send + Sync + 'static> {
    pub value: Signal<T>,
    pub set: Callback<T>,
}

impl<T: Send + Sync> Clone for Binding<T> {
    fn clone(&self) -> Self {
        *self
    }
}

impl<T: Send + Sync> Copy for Binding<T> {}

impl<T: Send + Sync> Binding<T> {
    pub fn of(signal: RwSignal<T>) -> Self {
        Self { value: signal.into(), set: Callback::new(move |value| signal.set(value)) }
    }
}

/// `bind!(signal.field)` reads and writes one field of the struct in a signal.
macro_rules! bind {
    ($signal:ident . $field:ident) => {
        $crate::ui::Binding {
            value: Signal::derive(move || Clone::clone(&$signal.read().$field)),
            set: Callback::new(move |value| $signal.write().$field = value),
        }
    };
}
pub(crate) use bind;

#[component]
pub fn Switch(
    label: &'static str,
    on: Binding<bool>,
    #[prop(optional)] help: Option<&'static str>,
) -> impl IntoView {
    view! {
        <label class="switch">
            <span>{label} {help.map(|help| view! { <small>{help}</small> })}</span>
            <input
                type="checkbox"
                prop:checked=on.value
                on:change:target=move |e| on.set.run(e.target().checked())
            />
        </label>
    }
}

/// Radio buttons in a row. `name` groups them, and is also the group's CSS class.
pub fn segmented<T: Copy + PartialEq + Send + Sync>(
    name: &'static str,
    legend: &'static str,
    chosen: Binding<T>,
    options: impl IntoIterator<Item = (T, impl IntoView)>,
) -> AnyView {
    let radios = options.into_iter().map(|(value, label)| {
        let checked = Signal::derive(move || chosen.value.get() == value);
        radio(name, checked, Callback::new(move |()| chosen.set.run(value)), label.into_any())
    });
    group(name, legend, radios.collect())
}

/// A drop-down list. `options` may change.
pub fn select<T: Clone + PartialEq + Send + Sync>(
    label: &'static str,
    chosen: Binding<T>,
    options: impl Fn() -> Vec<(T, String)> + Send + Sync + 'static,
) -> AnyView {
    let options = Memo::new(move |_| options());
    let entries = move || {
        options
            .get()
            .into_iter()
            .map(|(value, words)| (words, value == chosen.value.get()))
            .collect()
    };
    let choose = move |index: usize| {
        let option = options.read_untracked().get(index).cloned();
        option.into_iter().for_each(|(value, _)| chosen.set.run(value));
    };
    drop_down(label, Signal::derive(entries), Callback::new(choose))
}

/// A text field for a value that may be absent. What cannot be read yet counts as absent, and
/// stays in the field.
pub fn parsed_field<T: FromStr + ToString + Clone + PartialEq + Send + Sync>(
    label: &'static str,
    example: &'static str,
    bound: Binding<Option<T>>,
) -> AnyView {
    let typed = RwSignal::new(String::new());
    let read = |text: &str| text.trim().parse::<T>().ok();
    Effect::new(move || {
        let value = bound.value.get();
        if read(&typed.read_untracked()) != value {
            typed.set(value.map(|value| value.to_string()).unwrap_or_default());
        }
    });
    let set = move |text: String| {
        bound.set.run(read(&text));
        typed.set(text);
    };
    let invalid =
        Signal::derive(move || typed.with(|text| !text.trim().is_empty() && read(text).is_none()));
    view! {
        <TextField
            label
            example
            invalid
            text=Binding {
                value: typed.into(),
                set: Callback::new(set),
            }
        />
    }
    .into_any()
}

#[component]
pub fn TextField(
    label: &'static str,
    text: Binding<String>,
    #[prop(optional)] example: &'static str,
    #[prop(optional)] invalid: Signal<bool>,
    /// The id of a `datalist` of suggestions.
    #[prop(optional)]
    list: Option<String>,
) -> impl IntoView {
    view! {
        <label class="field">
            {label}
            <input
                placeholder=example
                list=list
                autocomplete="off"
                autocapitalize="off"
                spellcheck="false"
                aria-invalid=move || invalid.get().then_some("true")
                prop:value=text.value
                on:input:target=move |e| text.set.run(e.target().value())
            />
        </label>
    }
}

// What follows is not generic, so that the download holds it once.

fn drop_down(
    label: &'static str,
    entries: Signal<Vec<(String, bool)>>,
    choose: Callback<usize>,
) -> AnyView {
    let options = move || {
        let options = entries
            .get()
            .into_iter()
            .map(|(words, chosen)| view! { <option prop:selected=chosen>{words}</option> });
        options.collect_view()
    };
    view! {
        <label class="field">
            {label}
            <select on:change:target=move |e| {
                choose.run(e.target().selected_index() as usize)
            }>{options}</select>
        </label>
    }
    .into_any()
}

fn radio(
    name: &'static str,
    checked: Signal<bool>,
    choose: Callback<()>,
    label: AnyView,
) -> AnyView {
    view! {
        <label class="option">
            <input type="radio" name=name prop:checked=checked on:change=move |_| choose.run(()) />
            <span>{label}</span>
        </label>
    }
    .into_any()
}

fn group(name: &'static str, legend: &'static str, radios: Vec<AnyView>) -> AnyView {
    view! {
        <fieldset>
            <legend>{legend}</legend>
            <div class=format!("options {name}")>{radios}</div>
        </fieldset>
    }
    .into_any()
}
