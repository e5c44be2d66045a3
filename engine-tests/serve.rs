//! `caravan serve` as a server. The page's own tests are in `web/tests/`.

use std::io::{Read, Write};
use std::net::TcpStream;

use serde_json::{Value, json};

use crate::support::{Dialogue, refusal};

struct Served {
    #[cfg_attr(not(target_os = "linux"), allow(dead_code))]
    program: Dialogue,
    host: String,
}

impl Served {
    fn start(flags: &[&str]) -> Served {
        let mut program = Dialogue::start(&[&["serve", "--port", "0", "--json"], flags].concat());
        let address: Value = serde_json::from_str(&program.until("{")[0]).unwrap();
        Served { program, host: format!("127.0.0.1:{}", address["port"]) }
    }

    fn send(&self, request: &str, headers: &str, body: &str) -> TcpStream {
        let mut stream = TcpStream::connect(&self.host).unwrap();
        let length = body.len();
        write!(stream, "{request} HTTP/1.0\r\n{headers}\r\nContent-Length: {length}\r\n\r\n{body}")
            .unwrap();
        stream
    }

    /// The status and the body.
    fn exchange(&self, request: &str, headers: &str, body: &str) -> (u16, String) {
        let mut response = String::new();
        self.send(request, headers, body).read_to_string(&mut response).unwrap();
        (response[9..12].parse().unwrap(), response.split_once("\r\n\r\n").unwrap().1.into())
    }

    fn own_host(&self) -> String {
        format!("Host: {}", self.host)
    }
}

#[test]
fn only_its_own_page_is_answered() {
    let server = Served::start(&[]);
    let (own, catalog) = (server.own_host(), r#"{"type": "catalog"}"#);
    let from =
        |origin: &str| server.exchange("POST /api", &format!("{own}\r\nOrigin: {origin}"), catalog);
    assert!(from(&format!("http://{}", server.host)).1.contains("camelopard"));
    for origin in ["http://example.com", "null", "http://127.0.0.1:1", "http://localhost"] {
        assert_eq!(from(origin).0, 403, "{origin}");
    }
    let renamed = own.replace("127.0.0.1", "example.com");
    assert_eq!(server.exchange("GET /", &renamed, "").0, 403);
    assert!(server.exchange("GET /", &own, "").1.contains("board.js"));
    assert_eq!(server.exchange("GET /../Cargo.toml", &own, "").0, 404);
    assert!(server.exchange("POST /api", &own, "{").1.contains("error"));
}

#[test]
fn a_port_in_use_is_named() {
    let server = Served::start(&[]);
    let port = server.host.split_once(':').unwrap().1;
    assert!(refusal(&["serve", "--port", port]).contains(&format!("cannot listen on port {port}")));
}

#[test]
fn a_file_is_opened_as_its_text_unless_it_needs_another() {
    let opening = |variant: &str| {
        let server = Served::start(&["--variant", variant]);
        let mut opening: Value =
            serde_json::from_str(&server.exchange("GET /opening", &server.own_host(), "").1)
                .unwrap();
        let request = json!({ "type": "game", "game": opening["game"] }).to_string();
        assert!(
            server
                .exchange("POST /api", &server.own_host(), &request)
                .1
                .starts_with(r#"{"result""#)
        );
        opening["game"].take()
    };
    let folder = tempfile::tempdir().unwrap();
    let [parent, child] = ["parent.txt", "child.txt"].map(|name| folder.path().join(name));
    std::fs::write(&parent, "parent=jamal").unwrap();
    std::fs::write(&child, "parent=parent.txt").unwrap();
    assert_eq!(opening("koth"), json!({ "name": "kingofthehill" }));
    assert_eq!(opening(parent.to_str().unwrap())["text"], "parent=jamal");
    assert_eq!(opening(child.to_str().unwrap()), json!({ "name": "child" }));
}

#[cfg(target_os = "linux")]
#[test]
fn hanging_up_ends_a_search() {
    use std::time::{Duration, Instant};

    let server = Served::start(&["--threads", "1"]);
    let search = json!({ "type": "search", "at": { "game": { "name": "chess" }, "moves": [] }, "limits": {} });
    let mut stream = server.send("POST /api", &server.own_host(), &search.to_string());
    stream.read_exact(&mut [0; 3000]).unwrap();
    drop(stream);
    let deadline = Instant::now() + crate::support::PATIENCE;
    loop {
        let before = server.program.processor_ticks();
        std::thread::sleep(Duration::from_millis(500));
        if server.program.processor_ticks() == before {
            break;
        }
        assert!(Instant::now() < deadline, "it searches on");
    }
}
