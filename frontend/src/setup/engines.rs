//! How to get an engine that the server lacks.

use app::analysis::AnalysisFault;
use app::{Error, Level};
use icondata_lu as icons;
use leptos::prelude::*;

use crate::session::Session;
use crate::text::t;
use crate::ui::{Icon, Show};

/// Says how to get Stockfish, if the server lacks it.
#[component]
pub fn StockfishHelp(
    /// What is missed without it, if not the stronger levels.
    #[prop(optional)]
    lead: Option<&'static str>,
) -> impl IntoView {
    let (text, session) = (&t().setup, Session::get());
    view! {
        <Show when=move || session.lacks_stockfish()>
            <div class="note" role="note">
                <Icon icon=icons::LuInfo />
                <div>
                    <p>
                        {lead
                            .map_or_else(
                                || text.no_stockfish(Level::STRONGEST_BUILT_IN),
                                str::to_owned,
                            )}
                    </p>
                    <p>
                        <code>"sudo apt install stockfish"</code>
                        " "
                        {text.on_debian}
                    </p>
                    <p>
                        <code>"brew install stockfish"</code>
                        " "
                        {text.on_mac}
                    </p>
                    <p>
                        <code>"rookery --engine PATH"</code>
                        " "
                        {text.elsewhere}
                    </p>
                </div>
            </div>
        </Show>
    }
}

/// How to get the engine for Crazyhouse.
#[component]
pub fn FairyHelp() -> impl IntoView {
    view! {
        <div>
            <p>{t().errors.describe(&Error::Analysis(AnalysisFault::FairyMissing))}</p>
            <p>
                <code>"sudo apt install fairy-stockfish"</code>
                " "
                {t().setup.on_debian}
            </p>
        </div>
    }
}
