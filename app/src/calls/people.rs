use crate::DeviceLink;
use crate::people::WhoAmI;

calls! {
    GetMe at "people/me", for Anyone:
    fn me() -> WhoAmI;

    Rename at "people/rename", for Visitor:
    fn rename(name: String) -> ();

    CreateLink at "people/create-link", for Visitor:
    fn create_link() -> DeviceLink;

    /// Makes the browser the person who made the link. A guest's games come along.
    FollowLink at "people/follow-link", for Visitor:
    fn follow_link(token: String) -> ();

    /// Signs in with the code on a card. The browser's guest stays another person.
    UseCard at "people/use-card", for Anyone:
    fn use_card(code: String) -> ();

    /// Gives the browser's guest, or a new person, a name and a password.
    SignUp at "people/sign-up", for Anyone:
    fn sign_up(name: String, password: String, #[server(default)] invitation: String) -> ();

    /// A guest's games come along.
    SignIn at "people/sign-in", for Anyone:
    fn sign_in(name: String, password: String) -> ();

    SignOut at "people/sign-out", for Visitor:
    fn sign_out(#[server(default)] everywhere: bool) -> ();

    /// Also signs every other browser out.
    ChangePassword at "people/change-password", for Visitor:
    fn change_password(current: String, new: String) -> ();

    DeleteAccount at "people/delete-account", for Visitor:
    fn delete_account(password: String) -> ();
}
