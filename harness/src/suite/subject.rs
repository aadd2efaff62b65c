//! The runtimes of one run, each beside its reference.

use super::Flip;
use crate::corpus::Corpus;
use crate::expected::{Key, KnownFailures};
use crate::file::BadFile;
use crate::output::{Build, Host, Libuv, Product, RuntimeName, Version};
use crate::program::Program;
use crate::reference::{NODE_MAJORS, Profile};
use crate::results::RuntimeInfo;
use crate::runtime::{self, Definition, Fault, Isolation, OpenError, RunOptions, Runtime};
use crate::settings::Settings;
use crate::text::joined;
use crate::verdict;
use std::{collections::BTreeMap, thread};

/// A real runtime with its reference, or either alone.
pub struct Subject {
    /// The name that it was asked for by: the real runtime's, or else the reference's.
    pub name: RuntimeName,
    /// The environment that it gives a program.
    pub host: Host,
    /// The real runtime, if it was asked for, is needed and is there.
    pub real: Option<Box<dyn Runtime>>,
    /// Why the real runtime is not there.
    pub missing: Option<OpenError>,
    /// The profile of its reference, for the real binary's release and libuv.
    pub profile: Option<Profile>,
    /// Why the reference has no profile for this release of a product that it models.
    pub unverified: Option<String>,
    /// The profile of the major version's newest release, if that is another.
    pub newest: Option<Profile>,
    /// The runtime that it should conform to. Such a subject has no reference of its own.
    pub target: Option<Conformity>,
}

/// What a subject should conform to.
pub struct Conformity {
    /// The runtime.
    pub product: Product,
    /// That runtime's profile.
    pub profile: Option<Profile>,
    /// The cases on which the subject is known not to conform.
    pub known: KnownFailures,
}

/// What to open.
#[derive(Clone, Copy)]
pub struct Request<'a> {
    /// The runtimes and references.
    pub names: &'a [RuntimeName],
    /// Where the user's own runtimes are defined.
    pub settings: &'a Settings,
    /// The hosts that the programs need. A real runtime of another host is not even looked for.
    pub hosts: &'a [Host],
    /// The rules to flip in every reference.
    pub flips: &'a [Flip],
}

impl Subject {
    /// Opens runtimes side by side, in the order of their names. `ref:X` joins `X` if both are
    /// named. A runtime that is missing is no error here; a name that means nothing is.
    pub fn open_all(request: Request) -> Result<Vec<Self>, String> {
        let mut names: Vec<&RuntimeName> = Vec::new();
        for name in request.names {
            let has_real = matches!(*name, RuntimeName::Reference(product) if {
                let real = RuntimeName::Real(product);
                request.names.contains(&real) && !request.settings.targets.contains_key(&real)
            });
            if !has_real && !names.contains(&name) {
                names.push(name);
            }
        }
        thread::scope(|scope| {
            let opening: Vec<_> =
                names.iter().map(|name| scope.spawn(move || Self::open(name, request))).collect();
            opening
                .into_iter()
                .map(|thread| thread.join().expect("opening does not panic"))
                .collect()
        })
    }

    fn open(name: &RuntimeName, request: Request) -> Result<Self, String> {
        let host = request.settings.host_of(name)?;
        let opened = match name {
            _ if !request.hosts.contains(&host) => None,
            RuntimeName::Real(product) => Some(runtime::open(*product)),
            RuntimeName::Custom(own) => Some(open_custom(own, request.settings)),
            RuntimeName::Reference(_) => None,
        };
        let (real, missing) =
            opened.transpose().map_or_else(|why| (None, Some(why)), |real| (real, None));
        let libuv = real.as_ref().and_then(|real| real.info().libuv);
        let version = real.as_ref().and_then(|real| Version::parse(&real.info().version));
        let flipped = |profile| request.flips.iter().fold(profile, |it, flip| flip.apply(it));
        let profile_of = |build| Profile::of(Build { libuv, ..build }).map(flipped);
        let target = request.settings.targets.get(name).map(|&product| Conformity {
            product,
            profile: profile_of(product.into()).ok(),
            known: KnownFailures::default(),
        });
        let (profile, unverified, newest) = Default::default();
        let mut subject =
            Self { name: name.clone(), host, real, missing, profile, unverified, newest, target };
        let Some(product) = subject.product().filter(|_| subject.target.is_none()) else {
            return Ok(subject);
        };
        let named = Build::from(product);
        let own = profile_of(Build { version: version.or(named.version), ..named });
        let libuv = libuv.or(libuv_of(own.clone().ok()));
        let newest = Profile::of_newest(product, libuv).map(flipped).ok();
        match own {
            Ok(own) => {
                (subject.profile, subject.newest) = (Some(own), newest.filter(|it| *it != own))
            }
            Err(why) if subject.is_reference() => {
                let (first, last) = NODE_MAJORS.into_inner();
                let modelled = format!("the reference models node{first} to node{last} and chrome");
                return Err(format!("there is no {name}; {}", newest.map_or(modelled, |_| why.0)));
            }
            Err(why) => {
                (subject.unverified, subject.newest) = (newest.map(|_| why.to_string()), newest)
            }
        }
        Ok(subject)
    }

    /// Gives each subject that should conform to another its known failures.
    pub fn read_known_failures(subjects: &mut [Self], corpus: &Corpus) -> Result<(), BadFile> {
        for Self { name, target, .. } in subjects {
            if let Some(target) = target {
                target.known = corpus.known_failures(name)?;
            }
        }
        Ok(())
    }

    /// Counts a real runtime that has failed to start as missing from now on, and says why.
    pub fn retire_if_broken(&mut self) -> Option<&OpenError> {
        let Fault(why) = self.real.as_ref()?.failure_to_start()?;
        self.real = None;
        Some(self.missing.insert(OpenError::Unusable(why)))
    }

    /// The product, unless the user defined it.
    pub fn product(&self) -> Option<Product> {
        match self.name {
            RuntimeName::Real(product) | RuntimeName::Reference(product) => Some(product),
            RuntimeName::Custom(_) => None,
        }
    }

    /// Whether only the reference was asked for.
    pub fn is_reference(&self) -> bool {
        matches!(self.name, RuntimeName::Reference(_))
    }

    /// The name of its reference, if it has one.
    pub fn reference_name(&self) -> Option<RuntimeName> {
        let is_modelled = self.profile.is_some() || self.unverified.is_some();
        self.product().filter(|_| is_modelled).map(RuntimeName::Reference)
    }

    /// The name under which its answers stand: the reference's, unless the real runtime is there.
    pub fn label(&self) -> RuntimeName {
        self.reference_name().filter(|_| self.real.is_none()).unwrap_or_else(|| self.name.clone())
    }

    /// The key of the entry in expected files that it is checked against.
    pub fn key(&self) -> Key {
        match &self.target {
            Some(target) => {
                Key::of(&RuntimeName::Real(target.product)).on_libuv(libuv_of(target.profile))
            }
            None => Key::of(&self.name).on_libuv(libuv_of(self.profile)),
        }
    }

    /// The versions of every runtime and reference among the subjects.
    pub fn infos<'a>(
        subjects: impl IntoIterator<Item = &'a Self>,
    ) -> BTreeMap<RuntimeName, RuntimeInfo> {
        let mut infos = BTreeMap::new();
        for subject in subjects {
            let real = subject.real.as_ref().map(|real| real.info());
            let info = RuntimeInfo {
                version: real.map(|info| info.version.clone()).filter(|text| !text.is_empty()),
                libuv: real.and_then(|info| info.libuv).map(|libuv| libuv.to_string()),
                conforms_to: subject
                    .target
                    .as_ref()
                    .map(|target| RuntimeName::Real(target.product)),
                missing: subject.missing.as_ref().map(OpenError::to_string),
            };
            infos.insert(subject.name.clone(), info);
            let libuv = libuv_of(subject.profile).map(|libuv| libuv.to_string());
            infos.extend(
                subject
                    .reference_name()
                    .map(|name| (name, RuntimeInfo { libuv, ..RuntimeInfo::default() })),
            );
        }
        infos
    }
}

/// Scripts that break a runtime would otherwise fail every case, so they first run around nothing.
fn open_custom(name: &str, settings: &Settings) -> Result<Box<dyn Runtime>, OpenError> {
    let definition = &settings.definitions[name];
    let opened = runtime::open_custom(name, definition);
    if let (Ok(real), Definition::Wrapped { before, after, .. }) = (&opened, definition) {
        let options = RunOptions { timeout: settings.timeout, isolation: Isolation::Spawn };
        let trial = real.run(&Program::default(), options);
        if let Some(crash) = trial.ok().and_then(|run| verdict::crash(&run.output)) {
            let scripts = joined(before.iter().chain(after).map(|it| it.display()), " or ");
            let why = format!(
                "{name} cannot be set up: {scripts} fails around an empty program: {crash}"
            );
            return Err(OpenError::Unusable(why));
        }
    }
    opened
}

pub(super) fn libuv_of(profile: Option<Profile>) -> Option<Libuv> {
    profile?.target.libuv()
}
