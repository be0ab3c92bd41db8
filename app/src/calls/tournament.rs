use crate::PersonId;
use crate::tournament::{
    Action, BoardId, Listed, Placing, Reasons, Settings, Tournament, TournamentId,
};

calls! {
    /// Those that have not ended, and with `ended` the latest others after them.
    ListTournaments at "tournament/list", for Visitor:
    fn list(#[server(default)] ended: bool) -> Vec<Listed>;

    GetTournament at "tournament/get", for Visitor:
    fn get(tournament: TournamentId) -> Tournament;

    CreateTournament at "tournament/create", for Visitor:
    fn create(settings: Settings) -> TournamentId;

    /// Answers once the action's effect is on disk.
    Act at "tournament/act", for Visitor:
    fn act(tournament: TournamentId, action: Action) -> ();

    /// How things stood when a Swiss pair was made. One that was made by hand or elsewhere has none.
    GetReasons at "tournament/reasons", for Visitor:
    fn reasons(tournament: TournamentId, board: BoardId) -> Option<Reasons>;

    GetPlacings at "tournament/placings", for Visitor:
    fn placings(person: PersonId) -> Vec<Placing>;
}
