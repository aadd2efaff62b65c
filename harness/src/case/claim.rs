//! What a source says that a program prints.

use super::scope::{PerRuntime, Scope, Truth};
use crate::file::lenient::{Names, Texts};
use crate::output::{Host, Product};
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};
use std::ops::Not;

/// What a source says that a program prints, and whether that is so.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields, expecting = "a claim, with says, prints and holds")]
pub struct Claim {
    /// The claim, in words.
    pub says: String,
    /// The runtimes that it is made about. The default is all.
    #[serde(default, skip_serializing_if = "Names::is_empty")]
    about: Names<Scope>,
    /// The whole output that it predicts.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    prints: Option<Texts>,
    /// In place of `prints`: lines that come in this order, whatever lies between them.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    order: Option<Texts>,
    /// Spacing, line breaks and quotes do not count.
    #[serde(default, skip_serializing_if = "Not::not")]
    pub loose: bool,
    /// The exit code that it predicts. Without it, any ending will do.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub exit: Option<i32>,
    /// The truth, for all runtimes or for each.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    holds: Option<PerRuntime<Truth>>,
    /// The line of the article that makes it.
    #[serde(skip)]
    pub line: Option<usize>,
}

/// The lines that a claim predicts.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Foretold {
    /// They are the whole output.
    Whole(Vec<String>),
    /// They come in this order, whatever lies between them.
    Order(Vec<String>),
}

impl Claim {
    /// What an article says on one of its lines.
    pub(super) fn in_article(line: usize, foretold: Foretold) -> Self {
        let claim = Self { line: Some(line), loose: true, ..Self::default() };
        match foretold {
            Foretold::Whole(lines) => {
                let says = format!("The output is as the article shows on line {line}");
                Self { says, prints: Some(Texts(lines)), ..claim }
            }
            Foretold::Order(lines) => {
                let says = format!("It prints what the article's comment on line {line} says");
                Self { says, order: Some(Texts(lines)), ..claim }
            }
        }
    }

    /// Makes it a claim about these runtimes alone.
    pub fn narrow_to(&mut self, products: impl IntoIterator<Item = Product>) {
        self.about = Names(products.into_iter().map(Scope::Product).collect());
    }

    /// The lines that it predicts.
    pub fn foretold(&self) -> Foretold {
        match &self.order {
            Some(order) => Foretold::Order(order.clone().into_lines()),
            None => Foretold::Whole(self.prints.clone().unwrap_or_default().into_lines()),
        }
    }

    /// Whether it is made about this runtime.
    pub fn is_about(&self, host: Host, product: Option<Product>) -> bool {
        self.about.is_empty() || self.about.0.iter().any(|scope| scope.covers(host, product))
    }

    /// The truth on this runtime, if the case's author wrote it down.
    pub fn holds(&self, host: Host, product: Option<Product>) -> Option<Truth> {
        self.holds.as_ref()?.get(host, product).copied()
    }

    /// Why it predicts nothing that could be checked.
    pub(super) fn flaw(&self) -> Option<&'static str> {
        match (&self.prints, &self.order) {
            (None, None) => Some("the claim needs `prints` or `order`"),
            (Some(_), Some(_)) => Some("give `prints` or `order`, not both"),
            (None, Some(order)) if order.is_empty() => Some("`order` is empty"),
            _ => None,
        }
    }

    /// The runtimes that it names, each with its key.
    pub(super) fn scopes(&self) -> impl Iterator<Item = (&'static str, Scope)> {
        let holds = self.holds.iter().flat_map(PerRuntime::entries).filter_map(|entry| entry.0);
        let about = self.about.0.iter().map(|&scope| ("about", scope));
        holds.map(|scope| ("holds", scope)).chain(about)
    }
}
