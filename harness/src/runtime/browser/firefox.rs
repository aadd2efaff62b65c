//! Firefox, over WebDriver BiDi.

use super::connection::{Connection, Event, command, died};
use super::engine::{Engine, Tab};
use super::page::{BINDING, PRELUDE};
use crate::runtime::Fault;
use crate::runtime::process::{Group, LONGEST_BOOT, Launch, Scratch, Wiring};
use serde::Deserialize;
use serde_json::{Value, json};
use std::{
    fs, io, iter,
    net::{SocketAddr, TcpStream},
    path::Path,
    time::{Duration, Instant},
};
use tungstenite::{WebSocket, protocol::Role};

/// Firefox, release or ESR.
pub struct Firefox;

/// The harness's server is the proxy for everything but itself, and passes nothing on.
fn preferences(server: SocketAddr) -> String {
    let preferences = [
        ("network.proxy.type", json!(1)),
        ("network.proxy.http", json!(server.ip())),
        ("network.proxy.http_port", json!(server.port())),
        ("network.proxy.ssl", json!(server.ip())),
        ("network.proxy.ssl_port", json!(server.port())),
        ("network.proxy.no_proxies_on", json!(server)),
        ("network.proxy.allow_hijacking_localhost", json!(true)),
        ("network.proxy.allow_bypass", json!(false)),
        ("network.proxy.failover_direct", json!(false)),
        ("network.dns.disabled", json!(true)),
        ("network.trr.mode", json!(5)),
        ("network.captive-portal-service.enabled", json!(false)),
        ("network.connectivity-service.enabled", json!(false)),
        ("media.peerconnection.enabled", json!(false)),
        // Every tab runs as one in front does.
        ("dom.timeout.enable_budget_timer_throttling", json!(false)),
        ("dom.min_background_timeout_value", json!(0)),
        ("dom.ipc.processPriorityManager.enabled", json!(false)),
    ];
    preferences.map(|(name, value)| format!("user_pref({name:?}, {value});\n")).concat()
}

/// What Firefox writes into its profile once it listens.
#[derive(Deserialize)]
struct Endpoint {
    ws_host: String,
    ws_port: u16,
}

fn await_endpoint(process: &Group, profile: &Path) -> Result<Endpoint, Fault> {
    let started = Instant::now();
    while started.elapsed() < LONGEST_BOOT {
        let text = fs::read(profile.join("WebDriverBiDiServer.json")).unwrap_or_default();
        if let Ok(endpoint) = serde_json::from_slice(&text) {
            return Ok(endpoint);
        }
        if process.wait(Duration::from_millis(20))?.is_some() {
            return Err(died());
        }
    }
    Err(Fault("it does not offer WebDriver BiDi".into()))
}

fn connect(Endpoint { ws_host, ws_port }: Endpoint) -> io::Result<Connection> {
    let stream = TcpStream::connect((ws_host.as_str(), ws_port))?;
    stream.set_nodelay(true)?;
    let mut writer = WebSocket::from_raw_socket(stream.try_clone()?, Role::Client, None);
    let url = format!("ws://{ws_host}:{ws_port}/session");
    let (mut reader, _) = tungstenite::client(url, stream).map_err(io::Error::other)?;
    let transmit = move |text: String| writer.send(text.into()).map_err(io::Error::other);
    let incoming = iter::from_fn(move || Some(reader.read().ok()?.into_data().to_vec()));
    Ok(Connection::new(transmit, incoming, interpret))
}

impl Engine for Firefox {
    fn start(
        &self,
        executable: &Path,
        server: SocketAddr,
        scratch: &Scratch,
    ) -> Result<(Group, Connection), Fault> {
        let profile = scratch.folder().join("profile");
        fs::create_dir(&profile)?;
        fs::write(profile.join("user.js"), preferences(server))?;
        let process = Launch::new(executable)
            .with(["--headless", "--no-remote", "--remote-debugging-port=0", "--profile"])
            .with([&profile])
            .variable("MOZ_CRASHREPORTER_DISABLE", "1")
            .start(scratch, Wiring::None)?;
        let browser = connect(await_endpoint(&process, &profile)?)?;

        browser.call(command("session.new", json!({"capabilities": {}})))?;
        // The whole module, because versions differ in which of its events they know.
        let events = ["script.message", "browsingContext"];
        browser.call(command("session.subscribe", json!({"events": events})))?;
        let binding = json!({
            "functionDeclaration": format!("(report) => {{ self.{BINDING} = report; {} }}", *PRELUDE),
            "arguments": [{"type": "channel", "value": {"channel": BINDING}}],
        });
        browser.call(command("script.addPreloadScript", binding))?;
        Ok((process, browser))
    }

    fn tabs_per_core(&self) -> usize {
        2
    }

    fn open_tab(&self, browser: &Connection) -> Result<Tab, Fault> {
        let context = browser.ask("browser.createUserContext", json!({}), "userContext")?;
        let window = json!({"type": "window", "userContext": context});
        let id = browser.ask("browsingContext.create", window, "context")?;
        Tab::new(browser, id, context)
    }

    fn close_tab(&self, browser: &Connection, tab: &Tab) -> Result<(), Fault> {
        browser.send(command("browser.removeUserContext", json!({"userContext": tab.context})))
    }

    fn evaluate(&self, browser: &Connection, tab: &Tab, script: &str) -> Result<(), Fault> {
        let target = json!({"context": tab.id});
        let params = json!({"expression": script, "target": target, "awaitPromise": false});
        browser.send(command("script.evaluate", params))
    }

    fn click(&self, browser: &Connection, tab: &Tab, x: i32, y: i32) -> Result<(), Fault> {
        let steps = json!([
            {"type": "pointerMove", "x": x, "y": y},
            {"type": "pointerDown", "button": 0},
            {"type": "pointerUp", "button": 0},
        ]);
        let mouse = json!({"type": "pointer", "id": "mouse", "actions": steps});
        browser
            .send(command("input.performActions", json!({"context": tab.id, "actions": [mouse]})))
    }
}

fn interpret(message: &Value) -> Option<(&str, Event)> {
    let params = &message["params"];
    match message["method"].as_str()? {
        "script.message" => {
            let text = params["data"]["value"].as_str()?.into();
            Some((params["source"]["context"].as_str()?, Event::Message(text)))
        }
        _ if params["url"].as_str()?.starts_with("about:tabcrashed") => {
            Some((params["context"].as_str()?, Event::Crashed))
        }
        _ => None,
    }
}
