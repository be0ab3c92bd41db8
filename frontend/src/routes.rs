//! Which page an address shows, and in which download its code is.

use app::Error;
use app::library::LibraryId;
use app::tournament::TournamentId;
use app::training::RunKind;
use leptos::prelude::*;
use leptos_router::components::{FlatRoutes, Route};
use leptos_router::hooks::use_params_map;
use leptos_router::path;

use crate::account::{AccountPage, CardPage, SignInPage, SignUpPage};
use crate::analysis::{AnalysisPage, EditorPage, LibraryGame, PlayedAnalysisPage};
use crate::browser;
use crate::club::{LobbyPage, TablePage};
use crate::game::PlayedGame;
use crate::import::{ImportPage, LegalPartPage};
use crate::insights::InsightsPage;
use crate::library::LibraryPage;
use crate::on_demand::on_demand;
use crate::organiser::OrganiserPage;
use crate::pages::{GuidePage, HistoryPage, HomePage, LinkPage};
use crate::paper::{BookPage, WorksheetPage};
use crate::ratings::{LeaderboardPage, ProfilePage};
use crate::score_sheet::ScoreSheetPage;
use crate::text::t;
use crate::tournaments::{Screen, TournamentPage, TournamentsPage};
use crate::train::{
    BasicsPage, BuildPage, DrillPage, EndgamePage, EndgamesPage, HomeworkListPage, HomeworkPage,
    HomeworkSheetPage, PuzzlesPage, RepertoirePage, RunPage, ThemesPage, TrainPage,
};
use crate::training::TrainingPage;
use crate::ui::{Failed, For};
use crate::wall::{LessonPage, WallPage};

#[component]
pub fn Pages() -> impl IntoView {
    view! {
        <FlatRoutes fallback=|| not_found(Error::NoSuchRoute)>
            <Route path=path!("/") view=HomePage />
            <Route path=path!("/game/:id") view=game />
            <Route path=path!("/lobby") view=|| on_demand!(people, LobbyPage()) />
            <Route path=path!("/table/:id") view=|| on_demand!(company, TablePage()) />
            <Route path=path!("/history") view=|| on_demand!(people, HistoryPage()) />
            <Route path=path!("/library") view=|| on_demand!(library, LibraryPage()) />
            <Route path=path!("/analysis") view=|| on_demand!(analysis, AnalysisPage()) />
            <Route path=path!("/analysis/:id") view=|| on_demand!(analysis, PlayedAnalysisPage()) />
            <Route path=path!("/editor") view=|| on_demand!(entry, EditorPage()) />
            <Route path=path!("/score-sheet") view=|| on_demand!(entry, ScoreSheetPage()) />
            <Route path=path!("/print") view=|| on_demand!(paper, BookPage()) />
            <Route path=path!("/worksheet") view=|| on_demand!(paper, WorksheetPage()) />
            <Route path=path!("/insights") view=|| on_demand!(insights, InsightsPage()) />
            <Route path=path!("/training") view=|| on_demand!(insights, TrainingPage()) />
            <Route path=path!("/train") view=|| on_demand!(train, TrainPage()) />
            <Route path=path!("/puzzles") view=|| on_demand!(puzzles, PuzzlesPage()) />
            <Route path=path!("/puzzles/themes") view=|| on_demand!(train, ThemesPage()) />
            <Route
                path=path!("/puzzles/timed")
                view=|| on_demand!(puzzles, view! { <RunPage kind=RunKind::Timed /> })
            />
            <Route
                path=path!("/puzzles/streak")
                view=|| on_demand!(puzzles, view! { <RunPage kind=RunKind::Streak /> })
            />
            <Route path=path!("/repertoire") view=|| on_demand!(repertoire, RepertoirePage()) />
            <Route path=path!("/repertoire/build") view=|| on_demand!(repertoire, BuildPage()) />
            <Route path=path!("/repertoire/drill") view=|| on_demand!(repertoire, DrillPage()) />
            <Route path=path!("/basics") view=|| on_demand!(course, BasicsPage()) />
            <Route path=path!("/endgames") view=|| on_demand!(course, EndgamesPage()) />
            <Route path=path!("/endgames/:key") view=|| on_demand!(course, EndgamePage()) />
            <Route path=path!("/homework") view=|| on_demand!(homework, HomeworkListPage()) />
            <Route path=path!("/homework/:id") view=|| on_demand!(homework, HomeworkPage()) />
            <Route
                path=path!("/homework/:id/sheet")
                view=|| on_demand!(homework, HomeworkSheetPage())
            />
            <Route path=path!("/import") view=|| on_demand!(library, ImportPage()) />
            <Route
                path=path!("/import/:id/:problem")
                view=|| on_demand!(analysis, LegalPartPage())
            />
            <Route path=path!("/guide") view=|| on_demand!(people, GuidePage()) />
            <Route path=path!("/link") view=|| on_demand!(people, LinkPage()) />
            <Route path=path!("/sign-in") view=|| on_demand!(people, SignInPage()) />
            <Route path=path!("/sign-up") view=|| on_demand!(people, SignUpPage()) />
            <Route path=path!("/card") view=|| on_demand!(people, CardPage()) />
            <Route path=path!("/organiser") view=|| on_demand!(organiser, OrganiserPage()) />
            <Route path=path!("/wall") view=|| on_demand!(wall, view! { <WallPage screen /> }) />
            <Route path=path!("/tournaments") view=|| on_demand!(tournament, TournamentsPage()) />
            <Route path=path!("/tournament/:id") view=|| on_demand!(tournament, TournamentPage()) />
            <Route path=path!("/lesson") view=|| on_demand!(wall, LessonPage()) />
            <Route path=path!("/account") view=|| on_demand!(people, AccountPage()) />
            <Route path=path!("/person/:id") view=|| on_demand!(people, ProfilePage()) />
            <Route path=path!("/leaderboard") view=|| on_demand!(people, LeaderboardPage()) />
        </FlatRoutes>
    }
}

/// Letters name a game played here, and a number one in the library.
fn game() -> impl IntoView {
    let params = use_params_map();
    let room = move |id: String| match (id.parse(), id.parse()) {
        (Ok(id), _) => view! { <PlayedGame id /> }.into_any(),
        (_, Ok(id)) => on_demand!(analysis, id: LibraryId, |id| view! { <LibraryGame id /> }),
        _ => not_found(Error::NoSuchGame),
    };
    // As a keyed list of one, the last game's room is torn down whole instead of being patched.
    view! { <For each=move || params.read().get("id") key=Clone::clone children=room /> }
}

fn screen(id: TournamentId) -> AnyView {
    on_demand!(tournament, id: TournamentId, |id| view! { <Screen id /> })
}

fn not_found(error: Error) -> AnyView {
    browser::set_title(t().general.not_found);
    view! { <Failed error /> }.into_any()
}
