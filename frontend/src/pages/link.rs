use app::calls;
use icondata_lu as icons;
use leptos::prelude::*;

use crate::account::start_afresh;
use crate::browser;
use crate::text::t;
use crate::ui::{Button, Empty, LinkButton, Submitter};

/// Where a private link leads. It asks first, since following it changes who this browser is.
#[component]
pub fn LinkPage() -> impl IntoView {
    let (text, submitter) = (&t().settings, Submitter::for_buttons());
    browser::set_title(text.link_title);
    let follow = move || {
        let token = location().hash().unwrap_or_default().trim_start_matches('#').to_owned();
        submitter.submit(calls::people::follow_link(token), |()| start_afresh("/history"));
    };
    view! {
        <Empty icon=icons::LuSmartphone title=text.link_title words=text.link_warning>
            <LinkButton href="/" label=t().general.cancel />
            <Button look="primary" label=text.link_confirm busy=submitter.busy on_press=follow />
        </Empty>
    }
}
