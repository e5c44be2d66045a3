//! The server: the page's files, and one address for its requests.

use std::convert::Infallible;
use std::net::TcpListener;
use std::sync::Arc;

use axum::Router;
use axum::body::Body;
use axum::extract::{DefaultBodyLimit, Request, State};
use axum::http::{HeaderValue, StatusCode, header};
use axum::middleware::{self, Next};
use axum::response::{IntoResponse, Response};
use axum::routing::{get, post};
use axum::serve::ListenerExt;
use tokio::sync::mpsc;
use tokio_stream::wrappers::UnboundedReceiverStream;

use crate::api::Canceller;
use crate::cli::Finished;
use crate::search::STACK_BYTES;
use crate::service::Service;

/// Built by `npm run build:serve` from `web/`.
const PAGE: [(&str, &str, &str); 4] = [
    ("/", "text/html; charset=utf-8", include_str!("page/index.html")),
    ("/board.js", "text/javascript; charset=utf-8", include_str!("page/board.js")),
    ("/board.css", "text/css; charset=utf-8", include_str!("page/board.css")),
    ("/icon.svg", "image/svg+xml", include_str!("page/icon.svg")),
];
const POLICY: &str =
    "default-src 'self'; img-src 'self' data:; base-uri 'none'; frame-ancestors 'none'";
/// A definition and a PGN, with room to spare.
const MOST_BYTES: usize = 8 << 20;

/// Runs until the process is ended. `opening` tells the page what to show first.
pub fn serve(listener: TcpListener, service: Service, opening: String) -> Finished {
    let mut router = Router::new().route("/api", post(answer)).route("/opening", get(opening));
    for (path, kind, text) in PAGE {
        router = router.route(path, get(([(header::CONTENT_TYPE, kind)], text)));
    }
    let router = (router.layer(DefaultBodyLimit::max(MOST_BYTES)))
        .layer(middleware::from_fn_with_state(listener.local_addr()?.port(), guard))
        .with_state(Arc::new(service));
    listener.set_nonblocking(true)?;
    let mut runtime = tokio::runtime::Builder::new_current_thread();
    runtime.enable_all().thread_stack_size(STACK_BYTES).build()?.block_on(async {
        // Nagle's algorithm would hold each answer's last packet back.
        let listener = tokio::net::TcpListener::from_std(listener)?
            .tap_io(|stream| stream.set_nodelay(true).unwrap_or_default());
        Ok(axum::serve(listener, router).await?)
    })
}

/// Another site's name can be made to point at this machine, and any site can post to it.
async fn guard(State(port): State<u16>, request: Request, next: Next) -> Response {
    let is_own = |host: &str| {
        let (name, written_port) = host.rsplit_once(':').unwrap_or((host, "80"));
        ["127.0.0.1", "localhost"].contains(&name) && written_port.parse() == Ok(port)
    };
    let is_own_origin = |origin: &str| origin.strip_prefix("http://").is_some_and(is_own);
    let [host, origin] = [header::HOST, header::ORIGIN]
        .map(|name| request.headers().get(name).map(|value| value.to_str().unwrap_or_default()));
    if !(host.is_some_and(is_own) && origin.is_none_or(is_own_origin)) {
        return (StatusCode::FORBIDDEN, "This board answers only its own page.\n").into_response();
    }
    let mut response = next.run(request).await;
    for (name, value) in [
        (header::CONTENT_SECURITY_POLICY, POLICY),
        (header::X_CONTENT_TYPE_OPTIONS, "nosniff"),
        (header::CACHE_CONTROL, "no-cache"),
    ] {
        response.headers_mut().insert(name, HeaderValue::from_static(value));
    }
    response
}

/// Sends a line at a time, and cancels the work when the page hangs up.
async fn answer(State(service): State<Arc<Service>>, request: String) -> impl IntoResponse {
    let (canceller, (sender, lines)) = (Canceller::new(), mpsc::unbounded_channel());
    let (to_cancel, to_watch) = (canceller.clone(), sender.clone());
    let mut work = tokio::task::spawn_blocking(move || {
        let send =
            &mut |line: String| sender.send(Ok::<_, Infallible>(line + "\n")).unwrap_or_default();
        let last = service.answer(&request, &canceller, send);
        send(last);
    });
    tokio::spawn(async move {
        tokio::select! {
            () = to_watch.closed() => to_cancel.cancel(),
            _ = &mut work => {}
        }
    });
    let body = Body::from_stream(UnboundedReceiverStream::new(lines));
    ([(header::CONTENT_TYPE, "application/x-ndjson")], body)
}
