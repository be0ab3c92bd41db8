//! The addresses at which people can reach the server.

use std::net::{IpAddr, Ipv4Addr, SocketAddr};

use qrcode::QrCode;
use qrcode::render::unicode::Dense1x2;

pub fn announce(bound: SocketAddr) {
    if !bound.ip().is_unspecified() {
        println!("Rookery is ready at http://{bound}");
        if bound.ip().is_loopback() {
            println!("To let other devices on your network in, start it with --lan.");
        }
        return;
    }
    println!(
        "Rookery is ready at http://{}",
        SocketAddr::from((Ipv4Addr::LOCALHOST, bound.port()))
    );
    let urls: Vec<_> =
        on_the_network().iter().map(|ip| format!("http://{ip}:{}", bound.port())).collect();
    let Some(likeliest) = urls.first() else {
        return println!("This machine is on no network, so other devices cannot reach it yet.");
    };
    println!("On other devices, open {}", urls.join("  or  "));
    if let Ok(code) = QrCode::new(likeliest) {
        // Most terminals are dark, and a scanner wants dark modules on a light ground.
        let mut picture = code.render::<Dense1x2>();
        println!("{}", picture.dark_color(Dense1x2::Light).light_color(Dense1x2::Dark).build());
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
