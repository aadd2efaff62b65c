//! Sets one case's runtimes beside each other, and beside its claims.

use super::Purpose;
use super::job::Evidence;
use crate::case::{Claim, Foretold, Truth};
use crate::expected::Entry;
use crate::explain;
use crate::explore::Possibility;
use crate::output::{Output, RuntimeName, Set, Source, same_set};
use crate::program::{Program, SourceKind};
use crate::reference::{self, Profile};
use crate::results::{
    CaseResult, Cause, ClaimResult, Conformance, Difference, DifferenceKind, Finding, Parting,
    Problem, UsualDifference, Verdict,
};
use crate::verdict::{self, Search, Side};
use std::{collections::BTreeMap, slice};

/// A runtime that has outputs to compare.
struct Member<'a> {
    evidence: &'a Evidence<'a>,
    name: RuntimeName,
    known: Set,
}

impl Member<'_> {
    /// Its own profile, if the reference's complete set stands for it.
    fn exact_profile(&self) -> Option<&Profile> {
        let is_exact = self.known.source == Source::Reference && self.known.complete;
        self.evidence.job.subject.profile.as_ref().filter(|_| is_exact)
    }
}

fn with_side<T>(evidence: &Evidence, work: impl FnOnce(&Side) -> T) -> T {
    let Evidence { job, sets, runs, .. } = evidence;
    let partial = sets.predicted.as_ref().filter(|_| runs.count() == 0);
    work(&Side {
        set: sets.answer().or(partial).or(sets.standard()),
        runs,
        blessed: job.entry().filter(|_| !job.conforms()).and_then(Entry::steady),
        rules_out: &|output: &Output| {
            let may_end =
                !job.conforms() && sets.explored.as_ref().is_none_or(|(set, _)| set.complete);
            may_end && sets.search(*job, output) == Search::Ended
        },
    })
}

/// The runtimes that have outputs. Each real one's result gets their source.
fn members<'a>(row: &'a [Evidence<'a>], result: &mut CaseResult) -> Vec<Member<'a>> {
    let members: Vec<_> = row
        .iter()
        .map(|evidence| Member {
            evidence,
            name: evidence.label(),
            known: with_side(evidence, |it| it.known()),
        })
        .filter(|member| !member.known.outputs.is_empty())
        .filter(|member| {
            member.evidence.runs.count() == 0 || result.runtimes[&member.name].skipped.is_none()
        })
        .collect();
    for Member { name, known, .. } in &members {
        let real = result.runtimes.get_mut(name).filter(|own| own.runs() > 0);
        real.into_iter().for_each(|real| real.source = Some(known.source));
    }
    members
}

/// How one runtime compares with the next.
pub struct Neighbours {
    /// Whether they agree.
    pub verdict: Verdict,
    /// Their names, and how they differ if they diverge.
    pub difference: Difference,
    /// Their outputs.
    pub outputs: [Vec<Output>; 2],
}

pub(super) fn neighbours(row: &[Evidence], result: &mut CaseResult) -> Vec<Neighbours> {
    let compare = |pair: &[Member]| {
        let (a, b) = (&pair[0], &pair[1]);
        let verdict = with_side(a.evidence, |first| {
            with_side(b.evidence, |second| verdict::compare(first, second))
        });
        let outputs = [a, b].map(|member| member.known.outputs.clone());
        let difference = match verdict {
            Verdict::Diverge => divergence(a, b),
            _ => verdict::difference((&a.name, &outputs[0]), (&b.name, &outputs[1])),
        };
        Neighbours { verdict, difference, outputs }
    };
    members(row, result).windows(2).map(compare).collect()
}

pub(super) fn add_comparisons(row: &[Evidence], result: &mut CaseResult) {
    let members = members(row, result);
    for claim in &row[0].job.item.case.claims {
        let judged = judge_claim(claim, &members, &mut result.findings);
        result.claims.push(judged);
    }
    result.groups =
        verdict::group(members.iter().map(|it| (it.name.clone(), it.known.outputs.clone())));
    for group in result.groups.iter_mut().filter(|it| it.outputs.len() >= verdict::MANY_OUTPUTS) {
        let own = members.iter().filter(|member| group.runtimes.contains(&member.name));
        let trace = own.flat_map(|member| member.evidence.sets.traces()).next();
        group.races = verdict::races(&group.outputs, trace);
    }
    add_verdicts(&members, result);
}

fn add_verdicts(members: &[Member], result: &mut CaseResult) {
    // A stand-in that printed one of its target's outputs has shown only that it conforms.
    let conforms = |member: &&Member| {
        result.runtimes[&member.name].conformance.is_some_and(|it| it != Conformance::Fail)
            && member.evidence.runs.all().all(|seen| !seen.standing.fails())
    };
    let members: Vec<_> = members.iter().filter(|member| !conforms(member)).collect();
    let mut pairs: Vec<_> = (1..members.len())
        .flat_map(|later| (0..later).rev().map(move |earlier| (earlier, later)))
        .map(|(earlier, later)| (members[earlier], members[later]))
        .collect();
    // Two groups are compared through their most alike members, between which fewest rules differ.
    pairs.sort_by_key(|(a, b)| {
        let is_modelled = a.exact_profile().and(b.exact_profile()).is_some();
        (!is_modelled, a.evidence.job.subject.host != b.evidence.job.subject.host)
    });
    let group_of = |name| result.groups.iter().position(|group| group.runtimes.contains(name));
    let mut divergences = BTreeMap::new();
    for (a, b) in pairs {
        let (a, b) = if group_of(&a.name) > group_of(&b.name) { (b, a) } else { (a, b) };
        let (found, usual) = with_side(a.evidence, |first| {
            with_side(b.evidence, |second| {
                (verdict::compare(first, second), first.usual().zip(second.usual()))
            })
        });
        result.verdict = result.verdict.max(Some(found));
        match (found, usual) {
            (Verdict::Diverge, _) => {
                let groups = (group_of(&a.name), group_of(&b.name));
                divergences.entry(groups).or_insert_with(|| divergence(a, b));
            }
            (Verdict::Undecided, _) => result.undecided.push([a.name.clone(), b.name.clone()]),
            (Verdict::Agree, Some((ours, theirs))) => {
                let is_known = |known: &UsualDifference| {
                    same_set(
                        &[known.first_output.clone(), known.second_output.clone()],
                        &[ours.clone(), theirs.clone()],
                    )
                };
                if ours != theirs && !result.usual.iter().any(is_known) {
                    result.usual.push(usual_difference((a, ours), (b, theirs)));
                }
            }
            (Verdict::Agree, None) => {}
        }
    }
    result.divergences = divergences.into_values().collect();
}

fn divergence(a: &Member, b: &Member) -> Difference {
    let found = verdict::difference((&a.name, &a.known.outputs), (&b.name, &b.known.outputs));
    let found = explained(found, a, b, |program, first, second| {
        explain::causes_of_sets(program, (first, &a.known.outputs), (second, &b.known.outputs))
    });
    let is_shown = a.evidence.job.options.purpose != Purpose::Check
        && a.evidence.job.options.purpose != Purpose::Bless;
    let is_explored = [a, b].iter().any(|it| it.known.source == Source::Explored);
    let parting = (is_shown && is_explored && found.kind != DifferenceKind::MissingApi)
        .then(|| parting(a, b));
    Difference { parting: parting.flatten().map(Box::new), ..found }
}

fn parting(a: &Member, b: &Member) -> Option<Parting> {
    let (ours, theirs) = verdict::set_change(&a.known.outputs, &b.known.outputs)?;
    let trace = |member: &Member, output| {
        let node = member.evidence.job.explorable().ok()?;
        let Possibility::Possible(schedule) = node.judge(output).ok()? else { return None };
        node.trace(&schedule).ok()
    };
    verdict::parting([&trace(a, ours)?, &trace(b, theirs)?])
}

fn usual_difference(
    (a, ours): (&Member, Output),
    (b, theirs): (&Member, Output),
) -> UsualDifference {
    let [first, second] = [&ours, &theirs].map(slice::from_ref);
    let found = verdict::difference((&a.name, first), (&b.name, second));
    let difference = explained(found, a, b, explain::usual_causes);
    UsualDifference { first_output: ours, second_output: theirs, difference }
}

fn explained(
    difference: Difference,
    a: &Member,
    b: &Member,
    causes: impl FnOnce(&Program, &Profile, &Profile) -> Vec<Cause>,
) -> Difference {
    let job = a.evidence.job;
    let profiles = a.exact_profile().zip(b.exact_profile()).filter(|_| job.options.explains);
    let Some((first, second)) = profiles else { return difference };
    let causes = reference::within(job.options.timeout, || causes(job.program(), first, second));
    Difference { rules_tried: true, causes, ..difference }
}

fn judge_claim(claim: &Claim, members: &[Member], findings: &mut Vec<Finding>) -> ClaimResult {
    let (prints, order) = match claim.foretold() {
        Foretold::Whole(lines) => (lines, false),
        Foretold::Order(lines) => (lines, true),
    };
    let Claim { says, line, exit, .. } = claim.clone();
    let mut result = ClaimResult { says, line, prints, order, exit, ..ClaimResult::default() };
    // A stand-in answers only for its conformance.
    for Member { evidence, name, known } in
        members.iter().filter(|it| it.evidence.job.subject.target.is_none())
    {
        let Evidence { job, sets, runs, .. } = evidence;
        let (host, product) = (job.subject.host, job.subject.product());
        let truth_of = |set: &Set| verdict::truth(claim, &job.program().mask, &set.outputs);
        let truth = truth_of(known);
        // An article's block is not meant for a runtime that lacks its APIs.
        let lacks_modules =
            job.program().kind == SourceKind::Module && product.is_some_and(|it| !it.has_modules());
        let lacks_an_api = truth == Truth::Never && !verdict::lacks(&known.outputs).is_empty();
        if job.item.case.is_excerpt && (lacks_modules || lacks_an_api) {
            continue;
        }
        // Runs that fail, or stall without end, are a finding of their own and say nothing of `holds`.
        let is_sound = runs.outcome().is_none_or(|it| it == verdict::Outcome::Passes);
        let judged = sets.newest.as_ref().or(is_sound.then_some(known)).or(sets.modelled());
        if let Some((written, set)) = claim.holds(host, product).zip(judged)
            && verdict::disproves(truth_of(set), set, written)
        {
            let wrong =
                Problem::WrongHolds { says: claim.says.clone(), written, truth: truth_of(set) };
            findings.push(Finding::on(name, wrong));
        }
        if claim.is_about(host, product) {
            result.myth |= truth != Truth::Always;
            let is_misfit = |output: &&Output| {
                verdict::truth(claim, &job.program().mask, slice::from_ref(output)) == Truth::Never
            };
            let misfit = known.outputs.iter().find(is_misfit).map(|it| (name.clone(), it.clone()));
            result.instead = result.instead.take().or(misfit);
            result.about.push(name.clone());
        }
        result.sampled.extend((!known.complete && truth != Truth::Sometimes).then(|| name.clone()));
        result.holds.insert(name.clone(), truth);
    }
    result
}
