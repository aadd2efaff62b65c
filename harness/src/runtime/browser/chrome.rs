//! Chrome, over its debugging pipe.

use super::connection::{Connection, Event, command};
use super::engine::{Engine, Tab};
use super::page::{BINDING, PRELUDE};
use crate::runtime::Fault;
use crate::runtime::process::{Group, Launch, Scratch, Wiring};
use serde_json::{Value, json};
use std::{
    env,
    io::{self, BufRead, BufReader, Write},
    net::SocketAddr,
    path::Path,
};

const FLAGS: &[&str] = &[
    "--headless",
    "--remote-debugging-pipe",
    "--user-data-dir=profile",
    "--no-first-run",
    "--no-startup-window",
    "--password-store=basic",
    "--use-mock-keychain",
    "--disable-dev-shm-usage",
    // It stays off the network.
    "--disable-background-networking",
    "--disable-component-update",
    "--disable-quic",
    "--disable-sync",
    "--no-proxy-server",
    "--force-webrtc-ip-handling-policy=disable_non_proxied_udp",
    "--webrtc-ip-handling-policy=disable_non_proxied_udp",
    // Every tab runs as one in front does.
    "--disable-background-timer-throttling",
    "--disable-backgrounding-occluded-windows",
    "--disable-renderer-backgrounding",
    "--disable-ipc-flooding-protection",
    "--disable-hang-monitor",
    "--allow-pre-commit-input",
    // A page costs less.
    "--disable-breakpad",
    "--disable-extensions",
    "--disable-component-extensions-with-background-pages",
    "--disable-gpu",
    // Two processes fewer to start. The GPU's must stay apart: as ANGLE loads, it changes its
    // process's variables and working folder, which can crash any other thread.
    "--no-unsandboxed-zygote",
    "--enable-features=NetworkServiceInProcess2",
];

const DISABLED_FEATURES: &[&str] = &[
    // A navigation keeps the tab's process and frame.
    "BackForwardCache",
    "ProactivelySwapBrowsingInstance",
    "RenderDocument",
    // A sandboxed frame stays in its page's process, where the prelude reaches it.
    "IsolateSandboxedIframes",
    // The full browser starts no renderers for its own windows, or to spare.
    "InitialWebUI",
    "PreloadTopChromeWebUI",
    "SpareRendererForSitePerProcess",
    "WebUIOmniboxAimPopup",
    "WebUIOmniboxPopup",
    "WebUIReloadButton",
    // Nor does it look at what a page is about.
    "MediaRouter",
    "OptimizationHints",
    "Translate",
];

/// Names a setuid helper, which Chrome uses where it may not make user namespaces.
const HELPER_VARIABLE: &str = "CHROME_DEVEL_SANDBOX";
/// The helper that Google Chrome installs, and that Chromium's notes on AppArmor call the safest way.
const INSTALLED_HELPER: &str = "/opt/google/chrome/chrome-sandbox";
const NO_SANDBOX_VARIABLE: &str = "LOOPDIFF_NO_SANDBOX";

/// Chrome, Chromium or their headless shell.
pub struct Chrome;

impl Engine for Chrome {
    fn start(
        &self,
        executable: &Path,
        server: SocketAddr,
        scratch: &Scratch,
    ) -> Result<(Group, Connection), Fault> {
        let (their_input, mut commands) = io::pipe()?;
        let (answers, their_output) = io::pipe()?;
        // Chrome refuses to start its sandbox as root.
        let unsandboxed = rustix::process::geteuid().is_root()
            || env::var_os(NO_SANDBOX_VARIABLE).is_some_and(|value| value == "1");
        let mut launch = Launch::new(executable)
            .with(FLAGS)
            .with([format!("--disable-features={}", DISABLED_FEATURES.join(","))])
            .with([format!("--host-resolver-rules=MAP {server} {server}, MAP * ~NOTFOUND")])
            .with(unsandboxed.then_some("--no-sandbox"))
            // It puts a socket there, whose whole path may have only 107 bytes.
            .variable("TMPDIR", ".");
        let installed = Path::new(INSTALLED_HELPER).exists().then(|| INSTALLED_HELPER.into());
        if let Some(helper) = env::var_os(HELPER_VARIABLE).filter(|it| !it.is_empty()).or(installed)
        {
            launch = launch.variable(HELPER_VARIABLE, helper);
        }
        let process =
            launch.start(scratch, Wiring::Pipes(their_input.into(), their_output.into()))?;
        let transmit = move |text: String| commands.write_all((text + "\0").as_bytes());
        let incoming = BufReader::new(answers).split(0).map_while(Result::ok);
        let browser = Connection::new(transmit, incoming, interpret);
        browser.call(command("Browser.getVersion", json!({})))?;
        Ok((process, browser))
    }

    fn tabs_per_core(&self) -> usize {
        4
    }

    fn diagnose(&self, printed: &str) -> Option<String> {
        let signs = ["No usable sandbox", "SUID sandbox helper binary", "move to new namespace"];
        let sign = signs.into_iter().find(|sign| printed.contains(sign))?;
        Some(format!(
            "it has no sandbox (\"{sign}\"), as where Ubuntu's AppArmor or a container forbids user \
             namespaces. Install Google Chrome, or set {HELPER_VARIABLE} to a setuid chrome-sandbox, \
             or run `sudo sysctl kernel.apparmor_restrict_unprivileged_userns=0`. Without root, \
             {NO_SANDBOX_VARIABLE}=1 runs it without one"
        ))
    }

    fn open_tab(&self, browser: &Connection) -> Result<Tab, Fault> {
        let context = browser.ask("Target.createBrowserContext", json!({}), "browserContextId")?;
        // In the full browser, only a tab with a window of its own gets frames and exact timers.
        let window = json!({"url": "about:blank", "browserContextId": context, "newWindow": true});
        let target = browser.ask("Target.createTarget", window, "targetId")?;
        let attachment = json!({"targetId": target, "flatten": true});
        let id = browser.ask("Target.attachToTarget", attachment, "sessionId")?;
        let tab = Tab::new(browser, id, context)?;
        browser.send(for_tab(&tab, "Inspector.enable", json!({})))?;
        browser.send(for_tab(&tab, "Runtime.enable", json!({})))?;
        browser.send(for_tab(&tab, "Page.enable", json!({})))?;
        let prelude = json!({"source": *PRELUDE});
        browser.send(for_tab(&tab, "Page.addScriptToEvaluateOnNewDocument", prelude))?;
        browser.call(for_tab(&tab, "Runtime.addBinding", json!({"name": BINDING})))?;
        Ok(tab)
    }

    fn close_tab(&self, browser: &Connection, tab: &Tab) -> Result<(), Fault> {
        let context = json!({"browserContextId": tab.context});
        browser.call(command("Target.disposeBrowserContext", context)).map(drop)
    }

    fn evaluate(&self, browser: &Connection, tab: &Tab, script: &str) -> Result<(), Fault> {
        browser.send(for_tab(tab, "Runtime.evaluate", json!({"expression": script})))
    }

    /// A `javascript:` URL whose value is a string makes a new document and window of that string,
    /// within the renderer. The URL names a variable so that the markup needs no URL encoding.
    fn swap(&self, browser: &Connection, tab: &Tab, html: &str) -> Result<bool, Fault> {
        let name = "loopdiffNextPage";
        let script = format!("let {name} = {}; location.href = 'javascript:{name}'", json!(html));
        self.evaluate(browser, tab, &script).map(|()| true)
    }

    fn click(&self, browser: &Connection, tab: &Tab, x: i32, y: i32) -> Result<(), Fault> {
        ["mousePressed", "mouseReleased"].into_iter().try_for_each(|kind| {
            let event = json!({"type": kind, "x": x, "y": y, "button": "left", "clickCount": 1});
            browser.send(for_tab(tab, "Input.dispatchMouseEvent", event))
        })
    }
}

fn for_tab(tab: &Tab, method: &str, params: Value) -> Value {
    json!({"method": method, "params": params, "sessionId": tab.id})
}

fn interpret(message: &Value) -> Option<(&str, Event)> {
    let event = match message["method"].as_str()? {
        "Runtime.bindingCalled" => Event::Message(message["params"]["payload"].as_str()?.into()),
        "Inspector.targetCrashed" => Event::Crashed,
        _ => return None,
    };
    Some((message["sessionId"].as_str()?, event))
}
