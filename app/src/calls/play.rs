use rules::UciMove;
use rules::game::{Revision, Seat};

use crate::GameId;
use crate::play::{Command, GameList, NewGame, Overview, Snapshot};

calls! {
    GetOverview at "play/overview", for Visitor:
    fn overview() -> Overview;

    GetHistory at "play/history", for Visitor:
    fn history(page: u32) -> GameList;

    CreateGame at "play/create", for Visitor:
    fn create(setup: NewGame) -> GameId;

    GetSnapshot at "play/snapshot", for Visitor:
    fn snapshot(game: GameId) -> Snapshot;

    /// Answers once the command's effect is on disk.
    SendCommand at "play/command", for Visitor:
    fn command(game: GameId, command: Command) -> ();

    GetHint at "play/hint", for Visitor:
    fn hint(game: GameId, seat: Seat, revision: Revision) -> UciMove;

    Say at "play/say", for Visitor:
    fn say(game: GameId, text: String) -> ();

    /// Brings a line of chat to the organisers.
    ReportLine at "play/report", for Visitor:
    fn report(line: i64) -> ();
}
