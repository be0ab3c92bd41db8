//! Letting other devices in. All of it happens in a network namespace that the test makes.
#![cfg(target_os = "linux")]

use std::env;
use std::net::{TcpStream, UdpSocket};
use std::process::Command;
use std::time::Duration;

use serde_json::json;

use super::appointed;
use crate::client::Client;
use crate::server::{IN_NAMESPACE, Server, eventually, run};

const OWN: [u8; 4] = [192, 168, 77, 1];
const LAN: &str = "ip link set lo up && ip link add lan type veth peer name far && ip link set far up \
                   && ip address add 192.168.77.1/24 dev lan && ip link set lan up && ip route add default dev lan";
/// For the IPv4 address of `rookery.local`.
const QUESTION: &[u8] = b"\0\0\0\0\0\x01\0\0\0\0\0\0\x07rookery\x05local\0\0\x01\0\x01";

/// Whether this is the run inside. Outside, it runs the same test again there.
fn enters_namespace() -> bool {
    if env::var_os(IN_NAMESPACE).is_some() {
        return true;
    }
    let (test, line) = (std::thread::current(), format!(r#"{LAN} && exec "$0" --exact "$1""#));
    let mut unshare = Command::new("unshare");
    unshare.args(["--map-root-user", "--net", "sh", "-c", &line]).env(IN_NAMESPACE, "1");
    let (_, out, err) = run(unshare.arg(env::current_exe().expect("a path")).args(test.name()));
    assert!(out.contains("ok. 1 passed"), "{out}{err}");
    false
}

/// Whether `rookery.local` is this machine, as another program on the network learns it.
fn is_announced() -> bool {
    let socket = UdpSocket::bind("192.168.77.1:0").expect("the address is ours");
    socket.set_read_timeout(Some(Duration::from_secs(1))).expect("a timeout");
    socket.send_to(QUESTION, "224.0.0.251:5353").expect("a route");
    let mut answer = [0; 1500];
    socket.recv(&mut answer).is_ok_and(|size| answer[..size].windows(4).any(|bytes| bytes == OWN))
}

#[test]
fn an_organiser_lets_the_network_in_and_it_finds_the_club_by_name() {
    if !enters_namespace() {
        return;
    }
    let mut server = Server::start();
    let mut organiser = appointed(&server, server.visitor());
    let port = |server: &Server| server.address.rsplit(':').next().unwrap().to_owned();
    let from_afar = format!("192.168.77.1:{}", port(&server));
    assert!(TcpStream::connect(&from_afar).is_err() && !is_announced());

    organiser.ok("organiser/open-network", &json!({"open": true}));
    let (tablet, by_name) = (Client::new(&from_afar), format!("rookery.local:{}", port(&server)));
    eventually(|| is_announced().then_some(()));
    assert_eq!(tablet.request("POST", "/api/people/me", &[("host", &by_name)], "{}").status(), 200);
    let share =
        tablet.ok("club/share", &json!({"origin": format!("http://{by_name}"), "path": "/"}));
    assert_eq!(share["link"], format!("http://{from_afar}/"));

    server.kill();
    server.restart([&mut organiser]);
    let from_afar = format!("192.168.77.1:{}", port(&server));
    let mut socket = Client::new(&from_afar).feed("/api/socket");
    organiser.ok("organiser/open-network", &json!({"open": false}));
    assert!(socket.closes() && TcpStream::connect(&from_afar).is_err());
    eventually(|| (!is_announced()).then_some(()));
}
