use app::people::{AccountFault, Password};

section!(Account {
    title = "Account";
    card_title = "Sign in with a card";
    card_code = "The code on your card";
    sign_in = "Sign in";
    sign_up = "Create an account";
    sign_out = "Sign out";
    sign_out_everywhere = "Sign out everywhere";
    sign_in_pitch = "The games that you have played in this browser come with you.";
    sign_up_pitch = "An account gives you a rating, and your games on any device. You keep the games that you have played. No e-mail is needed.";
    private_club = "This club is private. Sign in to go on.";
    no_account = "New here?";
    has_account = "Already a member?";
    forgotten = "Forgotten your password?";
    forgotten_help = "Ask an organiser. They can give you a new one from their page.";
    invitation = "Invitation";
    invitation_help = "This club is private. To join it, you need an invitation from whoever runs it.";
    name = "Name";
    name_help = "Others see this name, and you sign in with it.";
    password = "Password";
    password_help(least: usize) = format!("At least {least} characters. Do not use one from another site.");
    show_password = "Show what I type";

    profile = "My profile";
    signed_in_as(name: &str) = format!("You are signed in as {name}.");
    guest = "You are a guest";
    guest_name_help = "Others see this name, and it puts you on the leaderboard.";
    guest_devices_help = "Your games belong to this browser. A private link shares them with another.";
    rename = "Change name";
    renamed = "Name changed.";
    current_password = "Current password";
    new_password = "New password";
    change_password = "Change password";
    change_password_help = "Changing it signs your other devices out.";
    password_changed = "Password changed.";
    devices = "Devices";
    devices_help = "You stay signed in on each device until you sign out.";
    games = "Games";
    games_help = "Every game that you have played here or keep in a collection, in one PGN file.";
    export = "Download my games";
    leaving = "Leaving";
    delete = "Delete account";
    delete_help = "Your opponents keep the games that they played with you.";
    delete_warning = "Your name, ratings, friends and collections are deleted, and you resign your unfinished games against people. This cannot be undone, so download your games first.";
    delete_for_good = "Delete for good";
});

pub(super) fn fault(fault: &AccountFault) -> String {
    match fault {
        AccountFault::SignInRequired => "This club is private. Sign in first.",
        AccountFault::SessionEnded => "You have been signed out. Reload the page.",
        AccountFault::WrongCredentials => "The name or the password is wrong.",
        AccountFault::WrongPassword => "That is not your password.",
        AccountFault::BadPassword => {
            return format!(
                "A password has {} to {} characters.",
                Password::MIN_CHARS,
                Password::MAX_CHARS
            );
        }
        AccountFault::NameTaken => "That name, or one that looks like it, is taken.",
        AccountFault::NameWithoutLetters => "The name needs a letter or a digit.",
        AccountFault::BadInvitation => {
            "This invitation is mistyped, used up or expired. Ask whoever runs the club for another."
        }
        AccountFault::NoAccount => "That needs an account.",
        AccountFault::AlreadySignedIn => "You are already signed in.",
        AccountFault::NoSuchPerson => "There is nobody at this address.",
    }
    .into()
}
