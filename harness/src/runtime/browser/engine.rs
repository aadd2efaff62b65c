//! What a browser must offer for pages to run in it.

use super::connection::{Connection, Event};
use crate::runtime::Fault;
use crate::runtime::process::{Group, Scratch};
use std::{net::SocketAddr, path::Path, sync::mpsc::Receiver};

/// A tab with storage and a process of its own.
pub struct Tab {
    /// What commands and events call it.
    pub id: String,
    /// The browser's name for its storage.
    pub context: String,
    /// What happens in it.
    pub events: Receiver<Event>,
    /// How many pages it has shown.
    pub pages: usize,
    /// The run whose page it last navigated to. A swapped document keeps that page's address.
    pub address: Option<u64>,
}

impl Tab {
    /// A tab that has shown nothing yet.
    pub fn new(browser: &Connection, id: String, context: String) -> Result<Self, Fault> {
        Ok(Self { events: browser.subscribe(&id)?, id, context, pages: 0, address: None })
    }
}

/// One kind of browser. Commands for a tab are not waited for; its page reports what follows.
pub trait Engine: Send + Sync {
    /// Starts the browser, able to reach `server` and nothing else.
    fn start(
        &self,
        executable: &Path,
        server: SocketAddr,
        scratch: &Scratch,
    ) -> Result<(Group, Connection), Fault>;

    /// How many tabs are worth their cost, given that pages also sleep.
    fn tabs_per_core(&self) -> usize;

    /// The cause and its remedy, if what a browser printed as it failed to start is well known.
    fn diagnose(&self, _printed: &str) -> Option<String> {
        None
    }

    /// Opens a tab that counts as visible, and whose pages have the binding and the prelude.
    fn open_tab(&self, browser: &Connection) -> Result<Tab, Fault>;

    /// Closes the tab and forgets its storage, whatever its page is doing.
    fn close_tab(&self, browser: &Connection, tab: &Tab) -> Result<(), Fault>;

    /// Runs a script in the tab's present page.
    fn evaluate(&self, browser: &Connection, tab: &Tab, script: &str) -> Result<(), Fault>;

    /// Replaces the tab's document and global object without a navigation, and says whether this
    /// browser can.
    fn swap(&self, _: &Connection, _: &Tab, _html: &str) -> Result<bool, Fault> {
        Ok(false)
    }

    /// Presses and releases the left mouse button.
    fn click(&self, browser: &Connection, tab: &Tab, x: i32, y: i32) -> Result<(), Fault>;
}
