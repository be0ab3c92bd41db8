use app::calls;
use app::organiser::CARD_PAGE;
use leptos::prelude::*;

use super::start_afresh;
use crate::browser;
use crate::navigation::rewrite_address;
use crate::text::t;
use crate::ui::{Binding, Form, SubmitButton, Submitter, TextField};

/// Where a card's QR code leads, and where its code can be typed.
#[component]
pub fn CardPage() -> impl IntoView {
    let (text, submitter) = (&t().account, Submitter::for_form());
    browser::set_title(text.card_title);
    let code =
        RwSignal::new(location().hash().unwrap_or_default().trim_start_matches('#').to_owned());
    let submit = move || {
        submitter.submit(calls::people::use_card(code.get_untracked()), |()| start_afresh("/"))
    };
    // Scanning the card is all that a child should have to do.
    if !code.read_untracked().is_empty() {
        rewrite_address(CARD_PAGE);
        submit();
    }
    view! {
        <div class="page invitation">
            <Form look="card stack" submitter on_submit=submit>
                <h1>{text.card_title}</h1>
                <TextField label=text.card_code example="xxxx-xxxx-xxxx" text=Binding::of(code) />
                {submitter.problem()}
                <SubmitButton submitter look="primary" label=text.sign_in />
            </Form>
        </div>
    }
}
