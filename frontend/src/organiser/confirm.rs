//! A question before something that cannot be undone.

use leptos::prelude::*;

use crate::text::t;
use crate::ui::{Button, Dialog};

#[component]
pub fn Confirm(
    open: RwSignal<bool>,
    warning: &'static str,
    action: &'static str,
    #[prop(into)] on_confirm: Callback<()>,
) -> impl IntoView {
    let confirm = move || {
        open.set(false);
        on_confirm.run(());
    };
    view! {
        <Dialog open title=action>
            <p>{warning}</p>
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
