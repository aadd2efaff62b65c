//! Decides whether two sides differ on a program in a way that no race explains.

use crate::explore::{self, Unexplorable};
use crate::output::{Host, Output, Product, RuntimeName};
use crate::program::Program;
use crate::reference::{self, Possibility, Prediction, Profile, Target, Unsupported};
use crate::results::fuzzing::Proof;
use crate::runtime::{Fault, Isolation, RunOptions, Runtime};
use crate::suite::{STALL_RERUNS, Subject, pause_after_stalls};
use crate::verdict;
use rustc_hash::FxHashMap;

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
    pub options: RunOptions,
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
            (None, Host::Node) => Profile::of(Product::node(22)).expect("it is modelled").target,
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
            let is_unforeseen =
                |output: &Output| prediction.outputs.iter().all(|known| known.output != *output);
            let Some(output) = self.observe(from, program, self.options)?.filter(is_unforeseen)
            else {
                continue;
            };
            match rule_out(program, profile, &output) {
                Some(Proof::NeverOrdinary) if !self.tests_model => {}
                Some(proof) => {
                    look.suspicion = Some((Charge { from, proof }, evidence(&prediction, output)));
                    return Ok(look);
                }
                None => {}
            }
        }
        if !is_predicted && !self.tests_model {
            if let Some(sets) = self.explored_sets(program, self.options)? {
                look.suspicion = (0..2).find_map(|from| {
                    Some((Charge { from, proof: Proof::Explored }, only_in(&sets, from)?))
                });
                return Ok(look);
            }
            let charge = Charge { from: 0, proof: Proof::Steady };
            let once = Rigour { options: self.options, runs: 1, needed: 1 };
            let difference = self.steady_difference(program, once)?;
            look.suspicion =
                difference.map(|[printed, instead]| (charge, Evidence { printed, instead }));
        }
        Ok(look)
    }

    /// The output that backs a charge, judged by `profile` as well as the other side's own. Only
    /// outputs that pass `is_relevant` count.
    pub(super) fn test(
        &self,
        program: &Program,
        (charge, profile): (Charge, Option<&Profile>),
        rigour: Rigour,
        is_relevant: &dyn Fn(&Output) -> bool,
    ) -> Result<Option<Output>, Fault> {
        if charge.proof == Proof::Explored {
            // An explored set is the same in forks, and plain processes would cut its search short.
            let options = RunOptions { isolation: self.options.isolation, ..rigour.options };
            let sets = self.explored_sets(program, options)?;
            let evidence = sets.and_then(|sets| only_in(&sets, charge.from));
            return Ok(evidence.map(|evidence| evidence.printed).filter(is_relevant));
        }
        let Some(profile) = profile.filter(|_| charge.proof != Proof::Steady) else {
            let difference = self.steady_difference(program, rigour)?;
            return Ok(difference
                .filter(|pair| pair.iter().all(is_relevant))
                .map(|[printed, _]| printed));
        };
        let needed = if charge.proof == Proof::Impossible { rigour.needed } else { rigour.runs };
        let mut proofs = FxHashMap::default();
        let (mut hits, mut misses) = (0, 0);
        // The run comes first: it ends an endless program sooner than the reference does.
        while let Some(output) =
            self.observe(charge.from, program, rigour.options)?.filter(is_relevant)
        {
            // A profile with other rules may rule out what the other side itself can print.
            let proof = *proofs.entry(output.clone()).or_insert_with(|| {
                let own = self.sides[1 - charge.from].profile.filter(|own| own != profile);
                let proof = rule_out(program, profile, &output)?;
                own.map_or(Some(proof), |own| Some(proof.max(rule_out(program, &own, &output)?)))
            });
            if proof == Some(charge.proof) || proof == Some(Proof::Impossible) {
                hits += 1;
            } else {
                misses += 1;
            }
            if hits == needed {
                return Ok(Some(output));
            }
            if misses > rigour.runs - needed {
                break;
            }
        }
        Ok(None)
    }

    /// The output of the last run, if plain runs stall for as long as it takes to fail a check.
    pub(super) fn persistent_stall(
        &self,
        program: &Program,
        accusation: (Charge, Option<&Profile>),
    ) -> Result<Option<Output>, Fault> {
        let once = Rigour { options: self.plain(), runs: 1, needed: 1 };
        let mut last = None;
        for stalls in 0..STALL_RERUNS {
            pause_after_stalls(stalls);
            last = self.test(program, accusation, once, &|_| true)?;
            if last.is_none() {
                break;
            }
        }
        Ok(last)
    }

    /// Sets the other side's nearest output beside `printed`; none if a plain run of that side
    /// prints the same after all.
    pub(super) fn contrast(
        &self,
        program: &Program,
        charge: Charge,
        printed: Output,
    ) -> Result<Option<Evidence>, Fault> {
        let other = 1 - charge.from;
        let observed =
            self.observe(other, program, self.plain())?.filter(|instead| *instead != printed);
        Ok(observed.map(|instead| {
            match self.predict(other, program).filter(|_| self.sides[other].real.is_none()) {
                Some(prediction) => evidence(&prediction, printed),
                None => Evidence { printed, instead },
            }
        }))
    }

    pub(super) fn plain(&self) -> RunOptions {
        RunOptions { isolation: Isolation::Spawn, ..self.options }
    }

    /// Both sides' ordinary sets, if both are Nodes whose searches end.
    fn explored_sets(
        &self,
        program: &Program,
        options: RunOptions,
    ) -> Result<Option<[Vec<Output>; 2]>, Fault> {
        let set =
            |side: &Side| match side.real.map(|real| explore::ordinary(program, real, options)) {
                Some(Ok(found)) if found.complete => Ok(Some(found.set())),
                Some(Err(Unexplorable::Fault(fault))) => Err(fault),
                _ => Ok(None),
            };
        let Some(first) = set(&self.sides[0])? else { return Ok(None) };
        Ok(set(&self.sides[1])?.map(|second| [first, second]))
    }

    fn steady_difference(
        &self,
        program: &Program,
        rigour: Rigour,
    ) -> Result<Option<[Output; 2]>, Fault> {
        let options = RunOptions { isolation: Isolation::Spawn, ..rigour.options };
        let both = || {
            Ok::<_, Fault>(
                self.observe(0, program, options)?.zip(self.observe(1, program, options)?),
            )
        };
        let Some(first) = both()?.filter(|(printed, instead)| printed != instead) else {
            return Ok(None);
        };
        for _ in 1..rigour.runs {
            if both()?.as_ref() != Some(&first) {
                return Ok(None);
            }
        }
        Ok(Some(first.into()))
    }

    fn predict(&self, side: usize, program: &Program) -> Option<Prediction> {
        reference::ordinary(program, self.sides[side].profile.as_ref()?).ok()
    }

    /// One real output, or else the reference's likeliest. A run that had to be stopped proves nothing.
    pub(super) fn observe(
        &self,
        side: usize,
        program: &Program,
        options: RunOptions,
    ) -> Result<Option<Output>, Fault> {
        let output = match self.sides[side].real {
            Some(real) => Some(real.run(program, options)?.output),
            None => self
                .predict(side, program)
                .and_then(|all| all.outputs.into_iter().next())
                .map(|first| first.output),
        };
        Ok(output.filter(|output| output.stopped.is_none()))
    }
}

/// How firmly the reference rules `output` out; not at all if it is ordinary or the search gave up.
fn rule_out(program: &Program, profile: &Profile, output: &Output) -> Option<Proof> {
    match reference::judge(program, profile, output).ok()? {
        Possibility::Impossible => Some(Proof::Impossible),
        Possibility::Possible(schedule) if schedule.stall_ms > 0 => Some(Proof::NeverOrdinary),
        _ => None,
    }
}

/// An output in the set at index `from` that the other lacks.
fn only_in(sets: &[Vec<Output>; 2], from: usize) -> Option<Evidence> {
    let other = &sets[1 - from];
    let printed = sets[from].iter().find(|it| it.stopped.is_none() && !other.contains(it))?;
    Some(Evidence { printed: printed.clone(), instead: verdict::nearest(other, printed).clone() })
}

fn evidence(prediction: &Prediction, printed: Output) -> Evidence {
    Evidence { instead: verdict::nearest(&prediction.set(), &printed).clone(), printed }
}
