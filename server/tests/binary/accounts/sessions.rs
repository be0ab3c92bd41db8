//! Signing in and out.

use serde_json::{Value, json};

use super::{newcomer, refusal, sign_in, user};
use crate::client::{Client, PASSWORD, Socket};
use crate::server::{Server, rookery, run};

/// One more of Anna's browsers, with a page open.
fn device(server: &Server, password: &str) -> (Client, Socket) {
    let client = newcomer(server);
    assert_eq!(sign_in(&client, "Anna", password).0, 200);
    let mut socket = client.watch("bcdfghjk");
    socket.next();
    (client, socket)
}

#[test]
fn a_wrong_password_and_an_unknown_name_get_one_answer() {
    let server = Server::start();
    let (_anna, guest) = (server.visitor().signed_up("Anna"), server.visitor());
    guest.ok("people/rename", &json!({"name": "Bo"}));
    let wrong = sign_in(&guest, "Anna", "a guess!");
    assert_eq!(refusal(wrong.clone()), (401, json!("wrong_credentials")));
    assert_eq!(
        [sign_in(&guest, "Nobody", PASSWORD), sign_in(&guest, "Bo", "")],
        [wrong.clone(), wrong]
    );
    assert_eq!(guest.me()["name"], "Bo");
    assert_eq!(refusal(guest.call("people/sign-out", &json!({}))), (403, json!("no_account")));
}

#[test]
fn signing_out_ends_one_session_or_all_with_their_sockets_and_links() {
    let server = Server::start();
    let anna = newcomer(&server).signed_up("Anna");
    let [(library, mut at_library), (phone, mut on_phone)] =
        [PASSWORD; 2].map(|p| device(&server, p));
    let copied = Client::with_cookie(&server.address, &library.cookie());
    library.ok("people/sign-out", &json!({}));
    assert!(at_library.closes());
    assert_eq!(copied.me(), Value::Null);
    assert_eq!(library.ok("play/overview", &json!({}))["me"]["has_account"], false);
    on_phone.send(r#"{"watch":"bcdfghjk"}"#);
    on_phone.next();

    let link = phone.ok("people/create-link", &json!({}));
    anna.ok("people/sign-out", &json!({"everywhere": true}));
    assert!(on_phone.closes());
    assert_eq!((anna.me(), phone.me()), (Value::Null, Value::Null));
    assert!(phone.connect(&format!("http://{}", server.address)).is_none());
    assert_eq!(library.call("people/follow-link", &link).0, 404);
}

#[test]
fn a_new_password_signs_the_other_browsers_out() {
    let server = Server::start();
    let anna = newcomer(&server).signed_up("Anna");
    let (phone, mut socket) = device(&server, PASSWORD);
    let change = |current: &str, new: &str| {
        refusal(anna.call("people/change-password", &json!({"current": current, "new": new})))
    };
    assert_eq!(change("a guess!", "battery staple"), (403, json!("wrong_password")));
    assert_eq!(change(PASSWORD, &"x".repeat(257)), (422, json!("bad_password")));
    assert_eq!(phone.me(), anna.me());
    assert_eq!(change(PASSWORD, "battery staple").0, 200);
    assert!(socket.closes());
    assert_eq!((&anna.me()["name"], phone.me()), (&json!("Anna"), Value::Null));
    assert_eq!(sign_in(&phone, "Anna", PASSWORD).0, 401);
    assert_eq!(sign_in(&phone, "Anna", "battery staple").0, 200);
}

#[test]
fn the_host_resets_and_removes_accounts_beside_a_running_server() {
    let server = Server::start();
    newcomer(&server).signed_up("Anna");
    let (old, mut socket) = device(&server, PASSWORD);
    let listed = user(&server, &["list"])["users"][0].take();
    assert_eq!((&listed["name"], &listed["browsers"]), (&json!("Anna"), &json!(2)));

    let password = user(&server, &["reset", "anna"])["password"].take();
    assert_eq!((old.me(), sign_in(&old, "Anna", PASSWORD).0), (Value::Null, 401));
    assert!(socket.closes());
    let (new, mut socket) = device(&server, password.as_str().unwrap());
    user(&server, &["remove", "Anna"]);
    assert_eq!((new.me(), user(&server, &["list"])), (Value::Null, json!({"users": []})));
    assert!(socket.closes());

    let (status, _, complaint) = run(rookery(server.data.path()).args(["user", "reset", "Anna"]));
    assert!(status == Some(2) && complaint.contains("no account is named"), "{complaint}");
}
