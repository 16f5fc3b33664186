//! The HTTP routes.

use std::sync::Arc;
use std::time::Duration;

use axum::extract::rejection::PathRejection;
use axum::extract::{Path, Request, State};
use axum::http::{HeaderName, HeaderValue, Method, StatusCode, header};
use axum::middleware::{Next, from_fn_with_state};
use axum::response::{IntoResponse, Response};
use axum::routing::{any, get, post};
use axum::{Json, Router};
use serde_json::json;
use tower_http::services::ServeDir;

use super::extract::{Body, Client, Id};
use super::metrics::Gauges;
use super::shared::Server;
use super::{handshake, lists, pairing, players, seating};
use crate::protocol::limits::SUMMARIES;
use crate::protocol::{
    self, Code, Identity, Invitation, Join, LobbyRequest, LogPage, MatchId, MatchList, NewMatch, NewPlayer,
    NewSecret, Overview, OwnMatchesRequest, ProfileRequest, Refusal, SeatsToHold, Seek,
};

const CONTENT_POLICY: &str = "default-src 'self'; script-src 'self' 'wasm-unsafe-eval'; \
    style-src 'self' 'unsafe-inline'; img-src 'self' data: blob:; object-src 'none'; base-uri 'none'";

const HEADERS: [(HeaderName, &str); 4] = [
    (header::CONTENT_SECURITY_POLICY, CONTENT_POLICY),
    (header::X_CONTENT_TYPE_OPTIONS, "nosniff"),
    (header::REFERRER_POLICY, "no-referrer"),
    // An old page would compute other bits than a new server.
    (header::CACHE_CONTROL, "no-cache"),
];

/// How long a request about players or the lobby waits for its turn.
const LONGEST_QUEUE: Duration = Duration::from_secs(1);

type Shared = State<Arc<Server>>;
type Answer = Result<Response, Refusal>;

pub(super) fn router(server: Arc<Server>) -> Router {
    let router = Router::new()
        .route("/api/matches", post(create))
        .route("/api/matches/{id}", get(overview))
        .route("/api/matches/{id}/invitation", post(invitation))
        .route("/api/matches/{id}/seats", post(join))
        .route("/api/matches/{id}/log/{from}", get(log))
        .route("/api/matches/{id}/socket", get(handshake::upgrade))
        .route("/api/summaries", post(summaries))
        .route("/api/lobby", post(lobby))
        .route("/api/pairing", post(seek))
        .route("/api/pairing/leave", post(leave))
        .route("/api/players", post(create_player))
        .route("/api/player", post(profile))
        .route("/api/player/matches", post(own_matches))
        .route("/api/player/seats", post(hold_seats))
        .route("/api/player/secret", post(replace_secret))
        .route("/api/player/delete", post(delete_player))
        .route("/api/{*rest}", any(async || Refusal::new(Code::NotFound, "there is no such route")))
        .route("/health", get(health))
        .route("/metrics", get(metrics))
        .method_not_allowed_fallback(wrong_method);
    let router = match &server.options.page {
        Some(page) => router.fallback_service(ServeDir::new(page).precompressed_br().precompressed_gzip()),
        None => router.fallback(async || {
            Refusal::new(
                Code::NotFound,
                "this server has no page; start it with `cargo serve`, or give --page",
            )
        }),
    };
    router.layer(from_fn_with_state(server.clone(), finish)).with_state(server)
}

async fn finish(State(server): Shared, request: Request, next: Next) -> Response {
    let mut response = next.run(request).await;
    if let Some(&code) = response.extensions().get() {
        server.metrics.count_refusal(code);
    }
    response.headers_mut().extend(HEADERS.map(|(name, value)| (name, HeaderValue::from_static(value))));
    response
}

async fn wrong_method(method: Method) -> impl IntoResponse {
    let message = format!("this route takes no {method}; use the method in the Allow header");
    (StatusCode::METHOD_NOT_ALLOWED, Refusal::new(Code::NotFound, message))
}

/// A crowd that is looking for a game must not hold up those who are playing one.
async fn in_turn<T>(server: &Server, work: impl Future<Output = Result<T, Refusal>>) -> Result<T, Refusal> {
    let busy = |_| Refusal::new(Code::Busy, "many are looking for a game just now; try again shortly");
    let _desk = tokio::time::timeout(LONGEST_QUEUE, server.desks.acquire()).await.map_err(busy)?;
    work.await
}

async fn create(State(server): Shared, Client(address): Client, Body(request): Body<NewMatch>) -> Answer {
    server.visitors.admit_match(address)?;
    Ok((StatusCode::CREATED, Json(seating::create(&server.archive, request).await?)).into_response())
}

async fn join(State(server): Shared, _: Client, Id(id): Id, Body(request): Body<Join>) -> Answer {
    Ok(Json(seating::join(&server.archive, server.rooms.get(id), request).await?).into_response())
}

async fn invitation(
    State(server): Shared,
    client: Client,
    Id(id): Id,
    Body(request): Body<Invitation>,
) -> Answer {
    seating::check_invitation(&server.archive, &id, &request.invitation).await?;
    overview(State(server), client, Id(id)).await
}

async fn summaries(State(server): Shared, _: Client, Body(list): Body<MatchList>) -> Answer {
    if list.ids.len() > SUMMARIES {
        return Err(Refusal::new(Code::TooLarge, format!("ask about at most {SUMMARIES} matches at once")));
    }
    Ok(Json(server.archive.summaries(list.ids).await?).into_response())
}

async fn overview(State(server): Shared, _: Client, Id(id): Id) -> Answer {
    let head = server.rooms.get(id).fresh_head().await?;
    Ok(Json(Overview { info: (*head.info).clone(), entry: &head.latest.text }).into_response())
}

async fn log(State(server): Shared, _: Client, path: Result<Path<(MatchId, u32)>, PathRejection>) -> Answer {
    let Path((id, from)) =
        path.map_err(|_| Refusal::new(Code::NotFound, "give a match's id and a number"))?;
    server.archive.info(&id).await?;
    Ok(Json(LogPage { entries: server.archive.page(&id, from).await? }).into_response())
}

async fn lobby(State(server): Shared, _: Client, Body(request): Body<LobbyRequest>) -> Answer {
    Ok(Json(in_turn(&server, lists::lobby(&server.archive, request)).await?).into_response())
}

async fn seek(State(server): Shared, _: Client, Body(request): Body<Seek>) -> Answer {
    Ok(Json(in_turn(&server, pairing::seek(&server.archive, &server.options, request)).await?)
        .into_response())
}

async fn leave(State(server): Shared, _: Client, Body(request): Body<Identity>) -> Answer {
    Ok(Json(in_turn(&server, pairing::leave(&server.archive, &request.player)).await?).into_response())
}

async fn profile(State(server): Shared, _: Client, Body(request): Body<ProfileRequest>) -> Answer {
    Ok(Json(in_turn(&server, players::profile(&server.archive, request)).await?).into_response())
}

async fn own_matches(State(server): Shared, _: Client, Body(request): Body<OwnMatchesRequest>) -> Answer {
    Ok(Json(in_turn(&server, lists::own(&server.archive, request)).await?).into_response())
}

async fn hold_seats(State(server): Shared, _: Client, Body(request): Body<SeatsToHold>) -> Answer {
    Ok(Json(in_turn(&server, players::hold_seats(&server.archive, request)).await?).into_response())
}

async fn replace_secret(State(server): Shared, _: Client, Body(request): Body<NewSecret>) -> Answer {
    Ok(Json(in_turn(&server, players::replace_secret(&server.archive, request)).await?).into_response())
}

async fn create_player(
    State(server): Shared,
    Client(address): Client,
    Body(request): Body<NewPlayer>,
) -> Answer {
    server.visitors.admit_player(address)?;
    Ok((StatusCode::CREATED, Json(in_turn(&server, players::create(&server.archive, request)).await?))
        .into_response())
}

async fn delete_player(State(server): Shared, _: Client, Body(request): Body<Identity>) -> Answer {
    in_turn(&server, players::delete(&server.archive, &request.player)).await?;
    Ok(Json(json!({})).into_response())
}

async fn health(State(server): Shared) -> Response {
    let (code, status) = match server.archive.is_up() {
        true => (StatusCode::OK, "ok"),
        false => (StatusCode::SERVICE_UNAVAILABLE, "database_down"),
    };
    (code, Json(json!({"status": status, "protocol": 1, "newest_protocol": protocol::VERSION})))
        .into_response()
}

async fn metrics(State(server): Shared) -> impl IntoResponse {
    let report = server.metrics.report(Gauges {
        database_up: server.archive.is_up(),
        connections: server.capacity - server.places.available_permits(),
        matches_in_memory: server.rooms.matches_in_memory(),
    });
    ([(header::CONTENT_TYPE, "text/plain; version=0.0.4; charset=utf-8")], report)
}
