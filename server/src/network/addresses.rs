//! The addresses at which other devices can reach the server.

use std::net::{IpAddr, Ipv4Addr, SocketAddr};

use axum::http::Uri;

/// The likeliest first. None if it only listens on loopback, or the machine is on no network.
pub fn origins(bound: SocketAddr) -> Vec<String> {
    let addresses = match bound.ip() {
        ip if ip.is_unspecified() => on_the_network().into_iter().map(IpAddr::V4).collect(),
        ip if ip.is_loopback() => Vec::new(),
        ip => vec![ip],
    };
    addresses
        .into_iter()
        .map(|ip| format!("http://{}", SocketAddr::new(ip, bound.port())))
        .collect()
}

/// Whether an address means "this device" on whichever device it is opened.
pub fn is_local(origin: &Uri) -> bool {
    let host = origin.host().unwrap_or_default().trim_end_matches('.').to_ascii_lowercase();
    match host.trim_matches(['[', ']']).parse::<IpAddr>() {
        Ok(ip) => ip.to_canonical().is_loopback() || ip.is_unspecified(),
        Err(_) => host == "localhost" || host.ends_with(".localhost"),
    }
}

/// This machine's IPv4 addresses, home-router ranges first: 172.16/12 is usually a container bridge.
fn on_the_network() -> Vec<Ipv4Addr> {
    let interfaces = if_addrs::get_if_addrs().unwrap_or_default();
    let mut found: Vec<_> = interfaces
        .iter()
        .filter_map(|interface| match interface.ip() {
            IpAddr::V4(ip) if !ip.is_loopback() => Some(ip),
            _ => None,
        })
        .collect();
    found.sort_by_key(|ip| match ip.octets() {
        [192, 168, ..] => 0,
        [10, ..] => 1,
        [169, 254, ..] => 3,
        _ => 2,
    });
    found
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_spelling_of_this_device_is_local() {
        let is_local = |origin: &str| is_local(&origin.parse().unwrap());
        for origin in [
            "http://localhost:1",
            "http://a.LOCALHOST.",
            "http://127.8.0.1",
            "http://[::1]:2",
            "http://0.0.0.0",
            "http://[::ffff:127.0.0.1]",
        ] {
            assert!(is_local(origin), "{origin}");
        }
        for origin in [
            "http://192.168.1.4:8064",
            "https://localhost.example",
            "http://127.example",
            "http://den.local",
        ] {
            assert!(!is_local(origin), "{origin}");
        }
    }

    #[test]
    fn a_server_on_one_address_offers_only_that() {
        assert_eq!(origins("10.0.0.7:80".parse().unwrap()), ["http://10.0.0.7:80"]);
        assert!(origins("127.0.0.1:80".parse().unwrap()).is_empty());
    }
}
