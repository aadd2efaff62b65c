//! The Markdown, JUnit and HTML reports, each read back by a real parser or a real browser.

mod fixture;
mod junit;
mod markdown;
mod page;
