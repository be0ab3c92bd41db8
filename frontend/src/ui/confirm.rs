//! A question before something that cannot be undone.

use leptos::prelude::*;

use super::{Button, Dialog};
use crate::text::t;

#[component]
pub fn Confirm(
    open: RwSignal<bool>,
    #[prop(into)] warning: TextProp,
    action: &'static str,
    #[prop(into)] on_confirm: Callback<()>,
) -> impl IntoView {
    let confirm = move || {
        open.set(false);
        on_confirm.run(());
    };
    view! {
        <Dialog open title=action>
            <p>{warning.get()}</p>
            <div class="dialog-foot">
                <Button
                    attr:data-autofocus=""
                    label=t().general.cancel
                    on_press=move || open.set(false)
                />
                <Button look="danger" label=action on_press=confirm />
            </div>
        </Dialog>
    }
}
