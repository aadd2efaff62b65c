//! The versions of runtimes and of libuv.

use super::Product;
use std::fmt;

/// One release, such as Node 20.20.2 or Chrome 156.0.8078.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Version(pub u32, pub u32, pub u32);

impl Version {
    /// Reads the numbers that a version starts with. Those that it lacks are 0.
    pub fn parse(text: &str) -> Option<Self> {
        let mut numbers = text.split(['.', '-']).map_while(|part| part.parse().ok());
        Some(Self(numbers.next()?, numbers.next().unwrap_or(0), numbers.next().unwrap_or(0)))
    }
}

impl fmt::Display for Version {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}.{}.{}", self.0, self.1, self.2)
    }
}

/// A product, and as much as is known about the binary at hand.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Build {
    /// The product.
    pub product: Product,
    /// Its release. Without one, the newest is meant.
    pub version: Option<Version>,
    /// The libuv that a Node is linked with. Without one, the official build's is meant.
    pub libuv: Option<Libuv>,
}

impl From<Product> for Build {
    fn from(product: Product) -> Self {
        let version = match product {
            Product::Node(node) => {
                node.release.map(|(minor, patch)| Version(node.major, minor, patch))
            }
            _ => None,
        };
        Self { product, version, libuv: None }
    }
}

/// A version of libuv 1, by its minor number: `Libuv(46)` is 1.46.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Libuv(pub u32);

impl Libuv {
    /// The first version of each range that expected files tell apart.
    pub const ERAS: [Self; 4] = [Self(0), Self(45), Self(48), Self(52)];

    /// The first version of its range.
    pub fn era(self) -> Self {
        Self::ERAS.into_iter().rfind(|&era| era <= self).unwrap_or(self)
    }
}

impl fmt::Display for Libuv {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "1.{}", self.0)
    }
}
