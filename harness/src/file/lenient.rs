//! Values that people write in more than one way.
//!
//! These are visitors, because serde's `untagged` loses an error's position and turns `010` into 8.

use crate::text::joined;
use schemars::{JsonSchema, Schema, SchemaGenerator, json_schema};
use serde::de::value::{MapAccessDeserializer, SeqAccessDeserializer};
use serde::de::{self, Deserializer, IntoDeserializer, MapAccess, SeqAccess, Visitor};
use serde::{Deserialize, Serialize, Serializer};
use std::{borrow::Cow, collections::BTreeMap, fmt, marker::PhantomData, str::FromStr};

/// A text or a list, read as `Short`, or a map, read as `Long`.
#[derive(Clone, Debug, PartialEq, Serialize, JsonSchema)]
#[serde(untagged)]
#[schemars(inline)]
pub enum Either<Short, Long> {
    Short(Short),
    Long(Long),
}

impl<'de, S: Deserialize<'de>, L: Deserialize<'de>> Deserialize<'de> for Either<S, L> {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        struct Shape<S, L>(PhantomData<(S, L)>);
        impl<'de, S: Deserialize<'de>, L: Deserialize<'de>> Visitor<'de> for Shape<S, L> {
            type Value = Either<S, L>;

            fn expecting(&self, f: &mut fmt::Formatter) -> fmt::Result {
                f.write_str("a word, a list or a map")
            }

            fn visit_str<E: de::Error>(self, text: &str) -> Result<Self::Value, E> {
                S::deserialize(text.into_deserializer()).map(Either::Short)
            }

            fn visit_seq<A: SeqAccess<'de>>(self, items: A) -> Result<Self::Value, A::Error> {
                S::deserialize(SeqAccessDeserializer::new(items)).map(Either::Short)
            }

            fn visit_map<A: MapAccess<'de>>(self, map: A) -> Result<Self::Value, A::Error> {
                L::deserialize(MapAccessDeserializer::new(map)).map(Either::Long)
            }
        }
        deserializer.deserialize_any(Shape(PhantomData))
    }
}

/// A list of texts, or one text that stands for a list of one.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize)]
pub struct Texts(pub Vec<String>);

impl Texts {
    pub fn is_empty(&self) -> bool {
        self.0.is_empty()
    }

    /// The lines of all the texts, so that a block of text reads like a list.
    pub fn into_lines(self) -> Vec<String> {
        let lines =
            self.0.iter().flat_map(|text| text.strip_suffix('\n').unwrap_or(text).split('\n'));
        lines.map(String::from).collect()
    }
}

/// Reads a text or a list of texts and converts them, while an error still has a position.
struct TextsVisitor<T>(fn(Vec<String>) -> Result<T, String>);

impl<'de, T> Visitor<'de> for TextsVisitor<T> {
    type Value = T;

    fn expecting(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str("a list in [brackets]")
    }

    fn visit_str<E: de::Error>(self, text: &str) -> Result<T, E> {
        self.0(vec![text.into()]).map_err(E::custom)
    }

    fn visit_seq<A: SeqAccess<'de>>(self, items: A) -> Result<T, A::Error> {
        self.0(Vec::deserialize(SeqAccessDeserializer::new(items))?).map_err(de::Error::custom)
    }
}

impl<'de> Deserialize<'de> for Texts {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        deserializer.deserialize_any(TextsVisitor(|texts| Ok(Self(texts))))
    }
}

impl JsonSchema for Texts {
    fn schema_name() -> Cow<'static, str> {
        "Texts".into()
    }

    fn json_schema(_: &mut SchemaGenerator) -> Schema {
        json_schema!({
            "type": ["array", "string"],
            "items": {"type": ["string", "number", "boolean", "null"]},
        })
    }
}

/// A list of names, or one text with commas between them. It is written in the second way.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Names<T>(pub Vec<T>);

impl<T> Default for Names<T> {
    fn default() -> Self {
        Self(Vec::new())
    }
}

impl<T> Names<T> {
    pub fn is_empty(&self) -> bool {
        self.0.is_empty()
    }
}

impl<'de, T: FromStr<Err: fmt::Display>> Deserialize<'de> for Names<T> {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        deserializer.deserialize_any(TextsVisitor(|texts| {
            if texts.is_empty() {
                return Err("the list is empty; name something, or leave the key out".into());
            }
            let names = texts.iter().flat_map(|text| text.split(','));
            let names = names.map(|name| name.trim().parse().map_err(|e: T::Err| e.to_string()));
            names.collect::<Result<_, _>>().map(Self)
        }))
    }
}

impl<T: fmt::Display> Serialize for Names<T> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.serialize_str(&joined(&self.0, ", "))
    }
}

impl<T: JsonSchema> JsonSchema for Names<T> {
    fn schema_name() -> Cow<'static, str> {
        format!("{}s", T::schema_name()).into()
    }

    fn json_schema(generator: &mut SchemaGenerator) -> Schema {
        json_schema!({"type": ["array", "string"], "items": generator.subschema_for::<T>(), "minItems": 1})
    }
}

/// A map that refuses two keys with one meaning, such as `node20` and `node 20`.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, JsonSchema)]
#[schemars(inline)]
pub struct Unique<K: Ord, V>(pub BTreeMap<K, V>);

impl<K: Ord, V> Default for Unique<K, V> {
    fn default() -> Self {
        Self(BTreeMap::new())
    }
}

impl<'de, K, V> Deserialize<'de> for Unique<K, V>
where
    K: Ord + fmt::Display + Deserialize<'de>,
    V: Deserialize<'de>,
{
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        deserializer.deserialize_map(Self::default())
    }
}

impl<'de, K, V> Visitor<'de> for Unique<K, V>
where
    K: Ord + fmt::Display + Deserialize<'de>,
    V: Deserialize<'de>,
{
    type Value = Self;

    fn expecting(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str("a map")
    }

    fn visit_map<A: MapAccess<'de>>(mut self, mut map: A) -> Result<Self, A::Error> {
        while let Some((key, value)) = map.next_entry::<K, V>()? {
            if self.0.contains_key(&key) {
                return Err(de::Error::custom(format!("duplicate key `{key}`")));
            }
            self.0.insert(key, value);
        }
        Ok(self)
    }
}

/// Deserializes a word through its `FromStr`, so that an error has the word's position.
pub fn word<'de, D: Deserializer<'de>, T: FromStr<Err: fmt::Display>>(
    from: D,
) -> Result<T, D::Error> {
    from.deserialize_str(TextsVisitor(|texts| {
        texts.concat().parse().map_err(|error: T::Err| error.to_string())
    }))
}
