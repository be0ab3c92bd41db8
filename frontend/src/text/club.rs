use app::club::ClubFault;

section!(Club {});

pub(super) fn fault(fault: &ClubFault) -> String {
    match fault {
        ClubFault::NoSuchTable => {
            "This invitation is no longer open. It was withdrawn or declined.".into()
        }
        ClubFault::NoSuchPerson => "There is no such person in this club.".into(),
        ClubFault::NotHost => "Only the person who set the game up can do that.".into(),
        ClubFault::NotAtTable => "You have no seat in this game.".into(),
        ClubFault::NoFreeSeat => "Someone else has that seat.".into(),
        ClubFault::TermsChanged => "The settings changed just then. Look at them again.".into(),
        ClubFault::BadSeating => {
            "A game with others needs a seat for you and one for someone else.".into()
        }
        ClubFault::NeedsAccount => "In a rated game, every player needs an account.".into(),
        ClubFault::UnevenRatedGame => {
            "A rated game has even clocks, the usual start and no bots.".into()
        }
        ClubFault::TooManyTables { limit } => {
            format!("You have {limit} invitations waiting. Withdraw one in the lobby.")
        }
        ClubFault::TooManyFriends { limit } => {
            format!("You can have {limit} friends and requests.")
        }
    }
}
