//! A fork is as good as a plain process, on the corpus of this repository.

use crate::sandbox::checkout;
use loopdiff::internals::case::BOTH_HOSTS;
use loopdiff::internals::corpus::Corpus;
use loopdiff::internals::runtime::Isolation;
use loopdiff::internals::settings::Settings;
use loopdiff::internals::suite::{self, Options, Purpose, Request, Subject};

/// With one ordinary output, a fork and a plain run that both pass have printed the same.
#[test]
fn forked_and_plain_runs_agree_on_every_race_free_case() {
    let (corpus, settings) = (Corpus::at(checkout()), Settings::default());
    let items: Vec<_> = corpus
        .list()
        .unwrap()
        .iter()
        .map(|case| corpus.without_expected(corpus.load_case(case).unwrap()))
        .collect();
    let request =
        Request { names: &settings.on, settings: &settings, hosts: &BOTH_HOSTS, flips: &[] };
    for subject in Subject::open_all(request).unwrap() {
        assert!(subject.missing.is_none(), "{:?}", subject.missing);
        let (name, subjects) = (subject.name.clone(), [subject]);
        let run = |items: &[_], isolation| {
            let options =
                Options { isolation, unblessed: true, ..Options::new(Purpose::Check, &settings) };
            suite::run(items, &subjects, &options, &()).cases
        };
        let forked = items.iter().zip(run(&items, Isolation::Fork));
        let (race_free, forked): (Vec<_>, Vec<_>) = forked
            .filter(|(_, case)| case.runtimes[&name].forked && !case.races())
            .map(|(item, case)| (item.clone(), case))
            .unzip();
        assert!(race_free.len() >= 50, "{name} forked only {} cases", race_free.len());
        for (fork, plain) in forked.iter().zip(run(&race_free, Isolation::Spawn)) {
            assert!(!plain.runtimes[&name].forked);
            assert_eq!(
                (&fork.findings, &plain.findings),
                (&vec![], &vec![]),
                "{} on {name}",
                fork.name
            );
        }
    }
}
