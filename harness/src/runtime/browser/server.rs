//! The loopback server that is all the network that a browser gets.

use std::{
    collections::HashMap,
    io,
    net::{Ipv4Addr, SocketAddr, TcpListener, TcpStream},
    os::fd::OwnedFd,
    sync::{Arc, Mutex},
    thread,
};
use tiny_http::{Header, Request, Response};

type Files = Arc<Mutex<HashMap<String, String>>>;

/// Blocks nothing. A page gets an event for each load that it does not count by other means. The
/// icon is what the full browser loads by itself.
fn load_policy(server: SocketAddr) -> String {
    format!(
        "default-src 'none'; script-src 'unsafe-inline' 'unsafe-eval'; style-src 'unsafe-inline'; \
         connect-src * blob: data:; worker-src * blob: data:; img-src http://{server}/favicon.ico"
    )
}

/// Serves the pages of the runs under way, and `/ping`.
pub struct Server {
    http: Arc<tiny_http::Server>,
    address: SocketAddr,
    files: Files,
}

impl Server {
    /// Listens on a free port.
    pub fn start() -> io::Result<Self> {
        // Connections inherit the option, which the standard library offers only on a stream.
        let socket = TcpStream::from(OwnedFd::from(TcpListener::bind((Ipv4Addr::LOCALHOST, 0))?));
        socket.set_nodelay(true)?;
        let address = socket.local_addr()?;
        let listener = TcpListener::from(OwnedFd::from(socket));
        let http = tiny_http::Server::from_listener(listener, None).map_err(io::Error::other)?;
        let server = Self { http: Arc::new(http), address, files: Files::default() };

        let (http, files) = (Arc::clone(&server.http), Arc::clone(&server.files));
        let policy = load_policy(address);
        thread::spawn(move || http.incoming_requests().for_each(|it| answer(it, &files, &policy)));
        Ok(server)
    }

    /// Where it listens.
    pub fn address(&self) -> SocketAddr {
        self.address
    }

    /// Serves each text at its path until the result is dropped.
    pub fn publish(&self, files: Vec<(String, String)>) -> Published<'_> {
        let paths = files.iter().map(|(path, _)| path.clone()).collect();
        self.files.lock().unwrap().extend(files);
        Published { server: self, paths }
    }
}

impl Drop for Server {
    fn drop(&mut self) {
        self.http.unblock();
    }
}

/// Files that are being served.
pub struct Published<'a> {
    server: &'a Server,
    paths: Vec<String>,
}

impl Drop for Published<'_> {
    fn drop(&mut self) {
        self.server.files.lock().unwrap().retain(|path, _| !self.paths.contains(path));
    }
}

fn answer(request: Request, files: &Files, policy: &str) {
    let path = request.url().split('?').next().unwrap_or_default();
    let (status, kind, body) = match files.lock().unwrap().get(path) {
        Some(text) if path.ends_with("js") => (200, "javascript", text.clone()),
        Some(text) => (200, "html", text.clone()),
        None if path == "/ping" => (200, "plain", "pong".into()),
        None => (404, "plain", String::new()),
    };
    let header = |name, value: &str| Header::from_bytes(name, value).expect("a valid header");
    let response = Response::from_data(body)
        .with_status_code(status)
        .with_chunked_threshold(usize::MAX)
        .with_header(header("Content-Type", &format!("text/{kind}; charset=utf-8")))
        .with_header(header("Content-Security-Policy-Report-Only", policy))
        .with_header(header("Cache-Control", "no-store"));
    // The tab may have been closed meanwhile.
    let _ = request.respond(response);
}
