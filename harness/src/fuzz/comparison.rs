//! Decides whether two sides differ on a program in a way that no race explains.

use crate::output::{Host, Output, Program, RuntimeName};
use crate::reference::{self, Libuv, Possibility, Prediction, Profile, Target, Unsupported};
use crate::runtime::{Fault, Isolation, RunOptions, Runtime};
use crate::suite::Subject;
use crate::verdict;
use serde::Serialize;

/// One of the two things that are compared. It has a real runtime, a profile or both.
pub(super) struct Side<'a> {
    pub name: RuntimeName,
    pub host: Host,
    pub real: Option<&'a dyn Runtime>,
    pub profile: Option<Profile>,
}

/// Two runtimes, or a runtime and the reference that it should agree with.
pub struct Comparison<'a> {
    pub(super) sides: [Side<'a>; 2],
    /// Whether the second side is the first one's own reference.
    pub(super) tests_model: bool,
    pub(super) options: RunOptions,
}

/// Why no race explains a difference.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[serde(rename_all = "kebab-case")]
pub enum Proof {
    /// One side printed what the other's reference rules out under any stall.
    Impossible,
    /// In run after run, a runtime printed what its reference allows only after a stall.
    NeverOrdinary,
    /// No reference applies, and each side printed one output in every run.
    Steady,
}

/// A claim that the side at index `from` prints what the other one does not.
#[derive(Clone, Copy, Debug)]
pub(super) struct Charge {
    pub from: usize,
    pub proof: Proof,
}

/// The outputs that back a charge.
#[derive(Clone, Debug)]
pub(super) struct Evidence {
    pub printed: Output,
    /// The nearest output of the other side.
    pub instead: Output,
}

/// What one look at a program showed.
#[derive(Default)]
pub(super) struct Look {
    pub suspicion: Option<(Charge, Evidence)>,
    pub unsupported: Option<Unsupported>,
    pub cut_short: bool,
}

/// How hard to test a charge: it must hold in `needed` of at most `runs` runs.
#[derive(Clone, Copy)]
pub(super) struct Rigour {
    pub isolation: Isolation,
    pub runs: u32,
    pub needed: u32,
}

impl<'a> Comparison<'a> {
    /// Compares two subjects, or a single one with its reference.
    pub fn of(subjects: &'a [Subject], options: RunOptions) -> Result<Self, &'static str> {
        let side = |subject: &'a Subject| Side {
            name: subject.name.clone(),
            host: subject.host,
            real: subject.real.as_deref(),
            profile: subject.profile,
        };
        let sides = match subjects {
            [first, second] => [side(first), side(second)],
            [only] if only.real.is_some() => {
                let (product, profile) = match &only.target {
                    Some(target) => (Some(target.product), target.profile),
                    None => (only.product(), only.profile),
                };
                let product = product.filter(|_| profile.is_some());
                let name = RuntimeName::Reference(
                    product.ok_or("that runtime has no reference; name a second one")?,
                );
                [
                    Side { profile: None, ..side(only) },
                    Side { name, host: only.host, real: None, profile },
                ]
            }
            _ => {
                return Err("name two runtimes, or one real runtime to compare with its reference");
            }
        };
        Ok(Self { sides, tests_model: subjects.len() == 1, options })
    }

    /// The names of the two sides.
    pub fn names(&self) -> [RuntimeName; 2] {
        self.sides.each_ref().map(|side| side.name.clone())
    }

    /// The hosts of the two sides.
    pub fn hosts(&self) -> [Host; 2] {
        self.sides.each_ref().map(|side| side.host)
    }

    /// What programs may use. A side without a profile counts as having all that its host offers.
    pub(super) fn targets(&self) -> [Target; 2] {
        self.sides.each_ref().map(|side| match (side.profile, side.host) {
            (Some(profile), _) => profile.target,
            (None, Host::Browser) => Target::Chrome,
            (None, Host::Node) => Target::Node { major: 22, libuv: Libuv::bundled_with(22) },
        })
    }

    /// Runs the program once on each side that the other has a prediction for.
    pub(super) fn look(&self, program: &Program) -> Result<Look, Fault> {
        let mut look = Look::default();
        let mut is_predicted = false;
        for from in 0..2 {
            let Some(profile) = &self.sides[1 - from].profile else { continue };
            let prediction = match reference::ordinary(program, profile) {
                Ok(prediction) => prediction,
                Err(unsupported) => {
                    look.unsupported = Some(unsupported);
                    continue;
                }
            };
            is_predicted = true;
            look.cut_short |= !prediction.complete;
            let Some(output) = self.observe(from, program, self.options.isolation)? else {
                continue;
            };
            match rule_out(program, profile, &prediction, &output) {
                Some(Proof::NeverOrdinary) if !self.tests_model => {}
                Some(proof) => {
                    look.suspicion = Some((Charge { from, proof }, evidence(&prediction, output)));
                    return Ok(look);
                }
                None => {}
            }
        }
        if !is_predicted && !self.tests_model {
            let charge = Charge { from: 0, proof: Proof::Steady };
            look.suspicion = self.steady_difference(program, 1)?.map(|evidence| (charge, evidence));
        }
        Ok(look)
    }

    /// Tests a charge, judging by `profile` in place of the other side's own.
    pub(super) fn test(
        &self,
        program: &Program,
        charge: Charge,
        profile: Option<&Profile>,
        rigour: Rigour,
    ) -> Result<Option<Evidence>, Fault> {
        let Some(profile) = profile.filter(|_| charge.proof != Proof::Steady) else {
            return self.steady_difference(program, rigour.runs);
        };
        let Ok(prediction) = reference::ordinary(program, profile) else { return Ok(None) };
        if prediction.outputs.iter().any(|predicted| predicted.output.stopped.is_some()) {
            return Ok(None);
        }
        let needed = if charge.proof == Proof::Impossible { rigour.needed } else { rigour.runs };
        let (mut hits, mut misses) = (0, 0);
        while misses <= rigour.runs - needed {
            let Some(output) = self.observe(charge.from, program, rigour.isolation)? else { break };
            let proof = rule_out(program, profile, &prediction, &output);
            if proof == Some(charge.proof) || proof == Some(Proof::Impossible) {
                hits += 1;
            } else {
                misses += 1;
            }
            if hits == needed {
                return Ok(Some(evidence(&prediction, output)));
            }
        }
        Ok(None)
    }

    /// Whether a plain run of the other side prints the charged output after all.
    pub(super) fn refutes(
        &self,
        program: &Program,
        charge: Charge,
        printed: &Output,
    ) -> Result<bool, Fault> {
        Ok(self.observe(1 - charge.from, program, Isolation::Spawn)?.as_ref() == Some(printed))
    }

    fn steady_difference(&self, program: &Program, runs: u32) -> Result<Option<Evidence>, Fault> {
        let both = || {
            Ok::<_, Fault>(self.observe(0, program, Isolation::Spawn)?.zip(self.observe(
                1,
                program,
                Isolation::Spawn,
            )?))
        };
        let Some(first) = both()?.filter(|(printed, instead)| printed != instead) else {
            return Ok(None);
        };
        for _ in 1..runs {
            if both()?.as_ref() != Some(&first) {
                return Ok(None);
            }
        }
        Ok(Some(Evidence { printed: first.0, instead: first.1 }))
    }

    /// One real output, or else the reference's likeliest. A run that had to be stopped proves nothing.
    fn observe(
        &self,
        side: usize,
        program: &Program,
        isolation: Isolation,
    ) -> Result<Option<Output>, Fault> {
        let output = match &self.sides[side] {
            Side { real: Some(real), .. } => {
                Some(real.run(program, RunOptions { isolation, ..self.options })?.output)
            }
            Side { profile, .. } => {
                let prediction =
                    profile.and_then(|profile| reference::ordinary(program, &profile).ok());
                prediction
                    .and_then(|prediction| prediction.outputs.into_iter().next())
                    .map(|first| first.output)
            }
        };
        Ok(output.filter(|output| output.stopped.is_none()))
    }
}

/// How firmly the reference rules `output` out; not at all if it is ordinary or the search gave up.
fn rule_out(
    program: &Program,
    profile: &Profile,
    ordinary: &Prediction,
    output: &Output,
) -> Option<Proof> {
    if ordinary.outputs.iter().any(|predicted| predicted.output == *output) {
        return None;
    }
    match reference::judge(program, profile, output).ok()? {
        Possibility::Impossible => Some(Proof::Impossible),
        Possibility::Possible(schedule) if schedule.stall_ms > 0 => Some(Proof::NeverOrdinary),
        _ => None,
    }
}

fn evidence(prediction: &Prediction, printed: Output) -> Evidence {
    let outputs: Vec<_> =
        prediction.outputs.iter().map(|predicted| predicted.output.clone()).collect();
    Evidence { instead: verdict::nearest(&outputs, &printed).clone(), printed }
}
