//! Turns a request into a WebSocket, unless another site's page sent it.

use std::sync::Arc;

use axum::Extension;
use axum::extract::State;
use axum::extract::ws::WebSocketUpgrade;
use axum::extract::ws::rejection::WebSocketUpgradeRejection;
use axum::http::{HeaderMap, header};
use axum::response::Response;

use super::extract::{Client, Id};
use super::shared::Server;
use super::socket;
use super::throttle::Pass;
use super::wire::Wire;
use crate::protocol::limits::MESSAGE_BYTES;
use crate::protocol::{Code, Refusal};

pub(super) async fn upgrade(
    State(server): State<Arc<Server>>,
    Client(address): Client,
    Extension(pass): Extension<Arc<Pass>>,
    headers: HeaderMap,
    id: Result<Id, Refusal>,
    upgrade: Result<WebSocketUpgrade, WebSocketUpgradeRejection>,
) -> Result<Response, Refusal> {
    let upgrade = upgrade.map_err(|_| Refusal::new(Code::Malformed, "open this route as a WebSocket"))?;
    check_origin(&headers, &server)?;
    let visit = server.options.behind_proxy.then(|| server.visitors.admit_connection(address)).transpose()?;
    let held = (pass, visit, server.tasks.token());
    // The library's own buffers start at 128 kB each, more than a whole match may take.
    let upgrade = upgrade.read_buffer_size(1024).write_buffer_size(0);
    Ok(upgrade.max_message_size(MESSAGE_BYTES).max_frame_size(MESSAGE_BYTES).on_upgrade(
        async move |stream| {
            // A browser hides the answer to a failed upgrade from its page, so a bad id is refused on the socket.
            socket::serve(&mut Wire::new(stream, &server), id.map(|Id(id)| id)).await;
            drop(held);
        },
    ))
}

/// A browser lets any site open a socket anywhere, but says which site it is. Other programs send no `Origin`.
fn check_origin(headers: &HeaderMap, server: &Server) -> Result<(), Refusal> {
    let Some(origin) = headers.get(header::ORIGIN) else { return Ok(()) };
    let origin = origin.to_str().unwrap_or_default();
    let site = origin.split_once("://").map(|(_, site)| site);
    let names_site = |name| {
        let host = headers.get(name).and_then(|hosts| hosts.to_str().ok()?.split(',').next());
        site.zip(host).is_some_and(|(site, host)| site.eq_ignore_ascii_case(host.trim()))
    };
    let is_listed = server.options.origins.iter().any(|listed| listed.eq_ignore_ascii_case(origin));
    if is_listed || names_site("host") || (server.options.behind_proxy && names_site("x-forwarded-host")) {
        return Ok(());
    }
    let message =
        "this page is from another site; if it is yours, start the server with --origin and its address";
    Err(Refusal::new(Code::WrongOrigin, message))
}
