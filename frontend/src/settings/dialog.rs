use leptos::prelude::*;
use model::settings::{BoardTheme, Language, PieceSet, Sharing, Theme};

use super::Settings;
use super::identity::Identity;
use crate::browser;
use crate::on_demand::on_demand;
use crate::text::t;
use crate::ui::{Button, Dialog, Show, Switch, bind, segmented};

#[component]
pub fn SettingsDialog(open: RwSignal<bool>) -> impl IntoView {
    let settings = Settings::get();
    let language = Memo::new(move |_| settings.read().language);
    let loaded_in = language.get_untracked();
    // Arrow keys pass over languages on the way to one, so only a click or the button settles it.
    // Other tabs are left to finish what they are doing.
    let (is_chosen_here, is_settled) = (RwSignal::new(false), RwSignal::new(false));
    let is_due = Signal::derive(move || is_chosen_here.get() && language.get() != loaded_in);
    Effect::new(move || {
        if is_due.get() && (is_settled.get() || !open.get()) {
            browser::reload();
        }
    });
    let change = LanguageChange { is_chosen_here, is_settled, is_due };
    view! {
        <Dialog open title=t().general.settings look="wide">
            {on_demand!(forms, change: LanguageChange, form)}
        </Dialog>
    }
}

#[derive(Clone, Copy)]
struct LanguageChange {
    is_chosen_here: RwSignal<bool>,
    is_settled: RwSignal<bool>,
    is_due: Signal<bool>,
}

fn form(LanguageChange { is_chosen_here, is_settled, is_due }: LanguageChange) -> impl IntoView {
    let (text, settings) = (&t().settings, Settings::get());
    let choose = move |press: web_sys::MouseEvent| {
        is_chosen_here.set(true);
        if press.detail() > 0 {
            is_settled.set(true);
        }
    };
    let languages = move || {
        Language::ALL.iter().map(|&language| {
            let tag = (language != Language::Browser).then(|| language.key());
            (language, view! { <span lang=tag>{text.language_name(language)}</span> })
        })
    };
    let themes = move || Theme::ALL.iter().map(|&theme| (theme, text.theme_name(theme)));
    let sharings = move || Sharing::ALL.iter().map(|&way| (way, text.sharing_name(way)));
    let boards = move || {
        BoardTheme::ALL.iter().map(|&board| {
            (
                board,
                view! {
                    <i class="swatch" data-board=board.key()></i>
                    {text.board_name(board)}
                },
            )
        })
    };
    let sets = move || {
        PieceSet::ALL.iter().map(|&set| {
            let sample = ["wN", "bQ"].map(|piece| view! { <i class=format!("piece {piece}")></i> });
            (
                set,
                view! {
                    <i class="sample" data-pieces=set.key()>
                        {sample}
                    </i>
                    {text.set_name(set)}
                },
            )
        })
    };
    view! {
        <div class="columns">
            <div class="stack">
                {segmented("theme", text.theme, bind!(settings.theme), themes())}
                {segmented("boards", text.board, bind!(settings.board), boards())}
                {segmented("sets", text.pieces, bind!(settings.pieces), sets())}
                {segmented("sharing", text.sharing, bind!(settings.sharing), sharings())}
            </div>
            <div class="stack">
                <div on:click=choose on:keydown=move |_| is_settled.set(false)>
                    {segmented("languages", text.language, bind!(settings.language), languages())}
                </div>
                <Show when=move || is_due.get() && !is_settled.get()>
                    <Button label=text.apply_language on_press=move || is_settled.set(true) />
                </Show>
                <div>
                    <Switch label=text.sound on=bind!(settings.sound) />
                    <Switch label=text.music on=bind!(settings.music) />
                    <Switch label=text.coordinates on=bind!(settings.coordinates) />
                    <Switch label=text.animation on=bind!(settings.animation) />
                    <Switch label=text.auto_queen on=bind!(settings.auto_queen) />
                    <Switch
                        label=text.auto_claim
                        help=text.auto_claim_help
                        on=bind!(settings.auto_claim)
                    />
                </div>
                <Identity />
            </div>
        </div>
    }
}
