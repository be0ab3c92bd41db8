use crate::PersonId;
use crate::ratings::{Leaderboard, Profile};

calls! {
    GetLeaderboard at "standing/leaderboard", for Visitor:
    fn leaderboard() -> Leaderboard;

    GetProfile at "standing/profile", for Visitor:
    fn profile(person: PersonId) -> Profile;
}
