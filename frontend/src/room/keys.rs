use leptos::prelude::*;

use crate::text::t;

#[component]
pub fn KeyList() -> impl IntoView {
    let rows = t().guide.keys.iter().map(|&(keys, effect)| {
        let keys = keys.split(' ').map(|key| view! { <kbd>{key}</kbd> });
        view! {
            <div>
                <dt>{keys.collect_view()}</dt>
                <dd>{effect}</dd>
            </div>
        }
    });
    view! { <dl class="keys">{rows.collect_view()}</dl> }
}
