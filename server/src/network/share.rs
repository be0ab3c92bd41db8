//! Links that work from another device.

use std::net::SocketAddr;

use app::Result;
use app::club::Share;
use axum::http::Uri;
use qrcode::{Color, QrCode};

use super::addresses::{is_local, origins};
use super::mdns;
use crate::routes::error::bad_request;

const MAX_LINK: usize = 512;

/// Keeps the origin that the visitor came by, unless only their own device knows it by that name,
/// or only devices that have mDNS.
pub fn share(bound: SocketAddr, origin: &str, path: &str) -> Result<Option<Share>> {
    let parsed: Uri = origin.parse().map_err(bad_request)?;
    if parsed.scheme().is_none() || !path.starts_with('/') || origin.len() + path.len() > MAX_LINK {
        return Err(bad_request("a link is an origin and a path, of at most 512 bytes"));
    }
    let origin = match is_local(&parsed) || parsed.host().is_some_and(mdns::is_ours) {
        true => origins(bound).into_iter().next(),
        false => Some(origin.to_owned()),
    };
    let Some(link) = origin.map(|origin| origin + path) else { return Ok(None) };
    let code = QrCode::new(&link).map_err(bad_request)?;
    let size = code.width();
    let dark = code.to_colors().into_iter().enumerate().filter(|&(_, color)| color == Color::Dark);
    let qr_path =
        dark.map(|(index, _)| format!("M{} {}h1v1h-1z", index % size, index / size)).collect();
    Ok(Some(Share { link, qr_size: size as u32, qr_path }))
}
