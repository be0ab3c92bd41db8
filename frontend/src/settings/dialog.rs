use leptos::prelude::*;

use super::identity::Identity;
use super::{BoardTheme, Language, PieceSet, Settings, Sharing, Theme};
use crate::browser;
use crate::text::t;
use crate::ui::{Dialog, Switch, bind, segmented};

#[component]
pub fn SettingsDialog(open: RwSignal<bool>) -> impl IntoView {
    let (text, settings) = (&t().settings, Settings::get());
    let language = Memo::new(move |_| settings.read().language);
    let loaded_in = language.get_untracked();
    // Other tabs are left to finish what they are doing.
    Effect::new(move || {
        if language.get() != loaded_in && open.get_untracked() {
            browser::reload();
        }
    });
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
        <Dialog open title=t().general.settings look="wide">
            <div class="columns">
                <div class="stack">
                    {segmented("theme", text.theme, bind!(settings.theme), themes())}
                    {segmented("boards", text.board, bind!(settings.board), boards())}
                    {segmented("sets", text.pieces, bind!(settings.pieces), sets())}
                    {segmented("sharing", text.sharing, bind!(settings.sharing), sharings())}
                </div>
                <div class="stack">
                    {segmented("languages", text.language, bind!(settings.language), languages())}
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
                    </div> <Identity />
                </div>
            </div>
        </Dialog>
    }
}
