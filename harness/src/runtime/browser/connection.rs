//! Numbered JSON commands with their answers, and events sorted by tab. Chrome's DevTools
//! protocol and WebDriver BiDi agree on that much.

use crate::runtime::{Fault, process::LONGEST_BOOT};
use serde_json::{Value, json};
use std::{
    collections::HashMap,
    io,
    sync::{
        Arc, Mutex,
        atomic::{AtomicU64, Ordering},
        mpsc::{Receiver, Sender, channel},
    },
    thread,
};

/// What happens in a tab.
pub enum Event {
    /// The page called the binding.
    Message(String),
    /// The tab's process died.
    Crashed,
}

/// Reads a browser's event: the tab that it concerns, and what it means.
pub type Interpret = fn(&Value) -> Option<(&str, Event)>;

type Transmit = Box<dyn FnMut(String) -> io::Result<()> + Send>;

#[derive(Default)]
struct Recipients {
    callers: HashMap<u64, Sender<Value>>,
    tabs: HashMap<String, Sender<Event>>,
}

/// A connection to a browser.
pub struct Connection {
    transmit: Mutex<Transmit>,
    /// Gone once the browser is, which wakes everyone who waits.
    recipients: Arc<Mutex<Option<Recipients>>>,
    ids: AtomicU64,
}

impl Connection {
    /// Reads `incoming` on a thread of its own until it ends.
    pub fn new(
        transmit: impl FnMut(String) -> io::Result<()> + Send + 'static,
        incoming: impl Iterator<Item = Vec<u8>> + Send + 'static,
        interpret: Interpret,
    ) -> Self {
        let recipients = Arc::new(Mutex::new(Some(Recipients::default())));
        let shared = Arc::clone(&recipients);
        thread::spawn(move || {
            for message in incoming.filter_map(|bytes| serde_json::from_slice(&bytes).ok()) {
                if let Some(recipients) = shared.lock().unwrap().as_mut() {
                    recipients.deliver(message, interpret);
                }
            }
            shared.lock().unwrap().take();
        });
        Self { transmit: Mutex::new(Box::new(transmit)), recipients, ids: AtomicU64::new(1) }
    }

    /// Whether the browser is still there.
    pub fn is_open(&self) -> bool {
        self.recipients.lock().unwrap().is_some()
    }

    /// Gives the browser up.
    pub fn abandon(&self) {
        self.recipients.lock().unwrap().take();
    }

    /// Sends a command without waiting for its answer, which a busy page could hold up for ever.
    pub fn send(&self, command: Value) -> Result<(), Fault> {
        self.transmit(self.ids.fetch_add(1, Ordering::Relaxed), command)
    }

    /// Sends a command and returns its result.
    pub fn call(&self, command: Value) -> Result<Value, Fault> {
        let (id, method) = (self.ids.fetch_add(1, Ordering::Relaxed), command["method"].clone());
        let (caller, answer) = channel();
        self.recipients.lock().unwrap().as_mut().ok_or_else(died)?.callers.insert(id, caller);
        self.transmit(id, command)?;
        match answer.recv_timeout(LONGEST_BOOT) {
            Ok(mut answer) if answer["error"].is_null() => Ok(answer["result"].take()),
            Ok(answer) => Err(Fault(format!("the browser refused {method}: {answer}"))),
            Err(_) if self.is_open() => Err(Fault(format!("the browser did not answer {method}"))),
            Err(_) => Err(died()),
        }
    }

    /// Calls a method for one text in its result.
    pub fn ask(&self, method: &str, params: Value, field: &str) -> Result<String, Fault> {
        let result = self.call(command(method, params))?;
        let text = result[field].as_str().map(String::from);
        text.ok_or_else(|| Fault(format!("the answer to {method} has no {field}: {result}")))
    }

    /// The events of one tab, from now on.
    pub fn subscribe(&self, tab: &str) -> Result<Receiver<Event>, Fault> {
        let (sender, events) = channel();
        self.recipients.lock().unwrap().as_mut().ok_or_else(died)?.tabs.insert(tab.into(), sender);
        Ok(events)
    }

    /// Drops the events of a tab that is closed.
    pub fn unsubscribe(&self, tab: &str) {
        if let Some(recipients) = self.recipients.lock().unwrap().as_mut() {
            recipients.tabs.remove(tab);
        }
    }

    fn transmit(&self, id: u64, mut command: Value) -> Result<(), Fault> {
        command["id"] = id.into();
        let text = command.to_string();
        self.transmit.lock().unwrap()(text).map_err(|_| died())
    }
}

impl Recipients {
    /// A recipient that has stopped waiting no longer needs the message.
    fn deliver(&mut self, message: Value, interpret: Interpret) {
        if let Some(caller) = message["id"].as_u64().and_then(|id| self.callers.remove(&id)) {
            let _ = caller.send(message);
        } else if let Some((tab, event)) = interpret(&message)
            && let Some(tab) = self.tabs.get(tab)
        {
            let _ = tab.send(event);
        }
    }
}

/// The fault of a run whose browser has gone.
pub fn died() -> Fault {
    Fault("the browser died".into())
}

/// A command, as yet without its number.
pub fn command(method: &str, params: Value) -> Value {
    json!({"method": method, "params": params})
}
