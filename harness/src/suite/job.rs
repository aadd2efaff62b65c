//! One case on one subject, and what is gathered about it.

use super::sets::Sets;
use super::{Options, Purpose, Subject};
use crate::corpus::Item;
use crate::expected::{Entry, Failing, Origin};
use crate::explore::{Explorable, Unexplorable};
use crate::output::RuntimeName;
use crate::program::Program;
use crate::reference::Profile;
use crate::results::Problem;
use crate::runtime::Runtime;
use crate::verdict::Runs;
use std::sync::Arc;

/// One case on one subject.
#[derive(Clone, Copy)]
pub(super) struct Job<'a> {
    pub item: &'a Item,
    pub subject: &'a Subject,
    pub options: &'a Options,
}

/// A job's sets and real runs.
pub(super) struct Evidence<'a> {
    pub job: Job<'a>,
    pub sets: Arc<Sets>,
    pub runs: Runs,
    /// Whether any run took a short cut to its fresh start.
    pub forked: bool,
    /// Whether the runs had the machine to themselves.
    pub alone: bool,
    /// What went wrong in making the runs, or came of confirming them. It outranks what they printed.
    pub problem: Option<Problem>,
}

impl<'a> Job<'a> {
    pub fn program(self) -> &'a Program {
        &self.item.case.program
    }

    /// Whether the case can run on the subject's host.
    pub fn applies(self) -> bool {
        self.item.case.hosts.contains(&self.subject.host)
    }

    /// The real runtime, if it is there and the case runs on it.
    pub fn real(self) -> Option<&'a dyn Runtime> {
        self.subject.real.as_deref().filter(|_| self.applies())
    }

    /// The program on the real Node, under control and confined to its folder.
    pub fn explorable(self) -> Result<Explorable<'a>, Unexplorable> {
        let real = self.real().ok_or(Unexplorable::NotNode)?;
        Explorable::confined(self.program(), real, self.options.run_options(self.options.isolation))
    }

    /// Whether the subject is judged as a stand-in for another runtime.
    pub fn conforms(self) -> bool {
        self.subject.target.is_some() && self.options.purpose != Purpose::Show
    }

    pub fn known_failure(self) -> Option<Failing> {
        let target = self.subject.target.as_ref().filter(|_| self.options.purpose.compares())?;
        target.known.get(&self.item.case.name)
    }

    /// The profile that the subject's outputs are judged by.
    pub fn profile(self) -> Option<&'a Profile> {
        let profile = match &self.subject.target {
            Some(target) if self.conforms() => &target.profile,
            _ => &self.subject.profile,
        };
        profile.as_ref().filter(|_| self.item.case.reference)
    }

    /// Whether only the calm output is pinned, so that exploring can wait until a run prints another.
    pub fn defers_exploring(self) -> bool {
        self.options.purpose == Purpose::Check
            && self.entry().is_some_and(|entry| entry.origin == Origin::Calm)
            && self.item.case.claims.is_empty()
    }

    /// What the expected file holds for the subject, where that counts.
    pub fn entry(self) -> Option<&'a Entry> {
        let counts = self.options.purpose.compares() || self.conforms();
        self.item.expected.as_ref().filter(|_| counts)?.entry(&self.subject.key())
    }
}

impl Evidence<'_> {
    /// The name under which its answer stands: the reference's, if no real run came about.
    pub fn label(&self) -> RuntimeName {
        let subject = self.job.subject;
        let never_ran = self.problem.is_some() && self.runs.count() == 0;
        subject.reference_name().filter(|_| never_ran).unwrap_or_else(|| subject.label())
    }
}
