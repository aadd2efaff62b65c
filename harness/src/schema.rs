//! JSON Schemas, generated from the types that read and write each format.

use crate::{case::CaseFile, results::Results, settings::SettingsFile};
use schemars::{Schema, generate::SchemaSettings, transform::RecursiveTransform};
use serde_json::{Value, json};

/// A format that has a schema.
#[derive(Clone, Copy, Debug, PartialEq, Eq, clap::ValueEnum)]
pub enum Kind {
    /// A file in cases/
    Case,
    /// loopdiff.yaml
    Settings,
    /// What --format json prints
    Results,
}

/// The schema of a format. It names no draft, and uses only what drafts 7 and 2020-12 share, so
/// that a validator's default will do.
pub fn of(kind: Kind) -> Schema {
    let settings = SchemaSettings::draft2020_12().with(|settings| settings.meta_schema = None);
    let generator = settings.with_transform(RecursiveTransform(make_portable)).into_generator();
    match kind {
        Kind::Case => generator.into_root_schema_for::<CaseFile>(),
        Kind::Settings => generator.into_root_schema_for::<SettingsFile>(),
        Kind::Results => generator.into_root_schema_for::<Results>(),
    }
}

/// Rewrites what Ajv's strict mode refuses or warns of.
fn make_portable(schema: &mut Schema) {
    // These only name Rust's types of number.
    schema.remove("format");
    // The drafts spell a tuple differently. Its length is still checked.
    if let Some(members) = schema.remove("prefixItems") {
        schema.insert("items".into(), json!({"anyOf": members}));
    }
    let types = schema.get("type").and_then(Value::as_array).cloned().unwrap_or_default();
    if types.iter().filter(|name| *name != "null").count() > 1 {
        schema.remove("type");
        let alone = |name: &Value| {
            let keywords = if name == "array" { &["items", "minItems"][..] } else { &[] };
            let limits = keywords.iter().filter_map(|&key| Some((key, schema.remove(key)?)));
            Value::from_iter(limits.chain([("type", name.clone())]))
        };
        let choices = types.iter().map(alone).collect();
        schema.insert("anyOf".into(), choices);
    }
}
