//! How well the reference's sets fit the real runtimes. These need an idle machine.

use crate::measure::{heading, loopdiff};
use crate::programs::{PRODUCTS, profile, write_scripts};
use loopdiff::internals::corpus::Corpus;
use loopdiff::internals::fuzz::generate;
use loopdiff::internals::output::{Host, Product, RuntimeName};
use loopdiff::internals::reference;
use loopdiff::internals::results::{Observed, Results};
use serde_json::Value;
use std::{fs, path::Path};

const PROGRAMS: u64 = 200;
const RUNS: &str = "20";

/// Whether real runs fall inside the sets. `SEED` picks other programs.
pub fn coverage() {
    let seed = std::env::var("SEED").map_or(2027, |seed| seed.parse().unwrap());
    heading(&[
        "Runtime",
        "Programs answered",
        "Runs",
        "Ordinary",
        "Impossible",
        "Steady programs",
        "Of those, listed first",
    ]);
    for product in PRODUCTS {
        let folder = Path::new(env!("CARGO_TARGET_TMPDIR")).join(format!("coverage-{product}"));
        fs::create_dir_all(&folder).unwrap();
        let programs: Vec<_> = (0..PROGRAMS)
            .map(|index| generate(seed, index, [profile(product).target; 2]))
            .collect();
        let name = product.to_string();
        let options = [
            "run",
            "--on",
            &name,
            "--repeat",
            RUNS,
            "--isolation",
            "spawn",
            "--jobs",
            "1",
            "--format",
            "json",
        ];
        let arguments =
            options.map(Into::into).into_iter().chain(write_scripts(&folder, &programs));
        let json = loopdiff(&folder, arguments).run().unwrap().stdout;
        fs::write(folder.join("results.json"), &json).unwrap();
        print_coverage(product, &serde_json::from_slice(&json).unwrap());
    }
}

fn print_coverage(product: Product, results: &Results) {
    let pairs = results.cases.iter().map(|case| {
        (
            &case.runtimes[&RuntimeName::Real(product)].outputs,
            &case.runtimes[&RuntimeName::Reference(product)],
        )
    });
    let answered: Vec<_> =
        pairs.filter(|(_, predicted)| predicted.complete == Some(true)).collect();
    let runs = |counts: fn(&Observed) -> bool| -> u32 {
        answered
            .iter()
            .flat_map(|(real, _)| *real)
            .filter(|seen| counts(seen))
            .filter_map(|seen| seen.count)
            .sum()
    };
    let (all, impossible) =
        (runs(|_| true), runs(|seen| seen.unexpected || (seen.stalled && seen.stall_ms.is_none())));
    let ordinary =
        100.0 * f64::from(runs(|seen| !seen.stalled && !seen.unexpected)) / f64::from(all);
    let steady: Vec<_> = answered.iter().filter(|(real, _)| real.len() == 1).collect();
    let first = steady
        .iter()
        .filter(|(real, predicted)| real[0].output == predicted.outputs[0].output)
        .count();
    let first = 100.0 * first as f64 / steady.len() as f64;
    println!(
        "| {product} | {} | {all} | {ordinary:.2}% | {impossible} | {} | {first:.1}% |",
        answered.len(),
        steady.len()
    );
}

/// Whether the sets hold outputs that no real run prints, on the corpus's races.
pub fn forcing() {
    let checkout = Path::new(env!("CARGO_MANIFEST_DIR"));
    let corpus = Corpus::at(checkout);
    let cases: Vec<_> =
        corpus.list().unwrap().iter().map(|listing| corpus.load_case(listing).unwrap()).collect();
    heading(&["Runtime", "Racy cases", "Ordinary outputs", "Reproduced", "Cases with a miss"]);
    for product in PRODUCTS.into_iter().filter(|product| product.host() == Host::Node) {
        let is_racy = |program| {
            reference::ordinary(program, &profile(product)).is_ok_and(|set| set.outputs.len() > 1)
        };
        let racy: Vec<_> = cases
            .iter()
            .filter(|case| case.hosts.contains(&Host::Node) && is_racy(&case.program))
            .collect();
        let (mut outputs, mut reproduced, mut misses) = (0, 0, Vec::new());
        for case in &racy {
            let arguments = [
                "force",
                case.path.to_str().unwrap(),
                "--on",
                &product.to_string(),
                "--format",
                "json",
            ];
            let json: Value = serde_json::from_slice(
                &loopdiff(checkout, arguments).unchecked().run().unwrap().stdout,
            )
            .unwrap();
            let attempts = json["runtimes"][0]["outputs"].as_array().unwrap();
            let hits = attempts.iter().filter(|attempt| attempt["reproduced"] == true).count();
            (outputs, reproduced) = (outputs + attempts.len(), reproduced + hits);
            misses.extend(
                (hits < attempts.len())
                    .then(|| format!("{} ({hits} of {})", case.name, attempts.len())),
            );
        }
        println!(
            "| {product} | {} | {outputs} | {reproduced} | {} |",
            racy.len(),
            misses.join(", ")
        );
    }
}
