//! JSON, for other programs.

use serde::Serialize;
use std::io::{self, Write};

/// Writes any value as indented JSON with a final line end.
pub fn write(value: &impl Serialize, out: &mut dyn Write) -> io::Result<()> {
    serde_json::to_writer_pretty(&mut *out, value)?;
    writeln!(out)
}
