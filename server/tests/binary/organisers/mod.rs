//! Running a club night.

mod games;
mod network;
mod people;
mod role;
mod settings;
mod upkeep;
mod wall;

use serde_json::{Value, json};

use crate::client::Client;
use crate::script::json_or_text;
use crate::server::{Server, rookery, run};

pub fn link(server: &Server) -> String {
    let (_, out, _) = run(rookery(server.data.path()).args(["organiser-link", "--json"]));
    json_or_text(&out)["path"].as_str().expect("a path").to_owned()
}

/// Makes this browser an organiser.
pub fn appointed(server: &Server, client: Client) -> Client {
    assert_eq!(follow(&client, &link(server)), "/organiser");
    client
}

/// Where it leads.
fn follow(client: &Client, link: &str) -> String {
    let answer = client.request("GET", link, &[], "");
    answer.headers()["location"].to_str().expect("ASCII").to_owned()
}

pub fn club() -> (Server, Client) {
    let server = Server::start();
    let organiser = appointed(&server, server.visitor());
    (server, organiser)
}

pub fn named(server: &Server, name: &str) -> Client {
    let guest = server.visitor();
    guest.ok("people/rename", &json!({"name": name}));
    guest
}

/// What the refusal names.
pub fn refusal(client: &Client, endpoint: &str, arguments: Value) -> Value {
    client.call(endpoint, &arguments).1["detail"].take()
}

pub fn change_settings(organiser: &Client, changes: Value) {
    let before = organiser.ok("play/overview", &json!({}))["club"].take();
    let mut after = before.clone();
    after.as_object_mut().expect("fields").extend(changes.as_object().expect("fields").clone());
    organiser.ok("organiser/change-settings", &json!({"before": before, "after": after}));
}

/// One field of each item of a list.
pub fn each(list: &Value, pointer: &str) -> Value {
    let items = list.as_array().expect("a list").iter();
    items.map(|item| item.pointer(pointer).cloned().unwrap_or_default()).collect()
}
