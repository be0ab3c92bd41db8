use icondata_lu as icons;
use leptos::html;
use leptos::prelude::*;

use super::IconButton;
use crate::browser;
use crate::text::t;

/// A modal dialog whose contents exist only while it is open. The browser traps and restores
/// the focus, which starts on the element marked `data-autofocus`.
#[component]
pub fn Dialog(
    open: RwSignal<bool>,
    #[prop(into)] title: TextProp,
    #[prop(optional)] look: &'static str,
    children: ChildrenFn,
) -> impl IntoView {
    // Setting it to what it is must not build the contents anew.
    let is_open = Memo::new(move |_| open.get());
    move || {
        is_open.get().then(|| {
            let node = NodeRef::<html::Dialog>::new();
            Effect::new(move || {
                if let Some(dialog) = node.get() {
                    dialog.show_modal().ok();
                    browser::focus(&dialog, "button[data-autofocus], [data-autofocus] input");
                }
            });
            // Closing, as opposed to just removing, is what gives the focus back.
            on_cleanup(move || {
                _ = node.try_get_untracked().flatten().inspect(|dialog| dialog.close())
            });
            let close = move || _ = open.try_set(false);
            view! {
                <dialog
                    node_ref=node
                    class=look
                    aria-label=title.get()
                    on:close=move |_: web_sys::Event| close()
                    on:pointerdown=move |press| {
                        if !browser::happened_in(&press, ".dialog-body") {
                            close();
                        }
                    }
                >
                    <div class="dialog-body">
                        <div class="dialog-head">
                            <h2>{title.get()}</h2>
                            <IconButton icon=icons::LuX label=t().general.close on_press=close />
                        </div>
                        {children()}
                    </div>
                </dialog>
            }
        })
    }
}
