//! What the reference refuses rather than gets wrong.

use crate::support::{profile, refusal};
use loopdiff::internals::program::{MAX_NESTING, Program, SourceKind, check_syntax};
use loopdiff::internals::reference::ordinary;

fn lines(code: &str, on: &str) -> Vec<String> {
    ordinary(&Program::script(code), &profile(on)).unwrap().outputs.remove(0).output.lines
}

#[test]
fn what_cannot_be_exact_is_unsupported_by_name() {
    let refusals = [
        ("try { Math.random(); } catch {}", "Math.random"),
        ("console.log((1).toLocaleString())", "toLocaleString"),
        ("import('fs')", "import()"),
        ("console.log(async function* () {})", "printing"),
        ("console.log(`${async function* () {}}`)", "source text"),
        ("console.log(setTimeout(() => {}))", "Timeout"),
        ("console.log(new Error().stack.split('\\n')[1].trim())", "source text"),
        ("JSON.parse('[1,')", "the message of this SyntaxError"),
        ("const { a } = null", "the message of this TypeError"),
        (
            "try { require('assert')(false); } catch ({ message }) {}",
            "the message of this AssertionError",
        ),
        ("console.log(new Proxy({}, {}))", "printing"),
        ("console.log(setTimeout)", "printing"),
        ("console.time(); console.timeEnd()", "differs in every run"),
        ("console.table([])", "console.table"),
        ("[1, 2].sort((a, b) => console.log(a) ?? a - b)", "differs in every run"),
        (
            "let calls = 0; [1, 2].toSorted(function (a, b) { calls += 1; return a - b; }); console.log(calls)",
            "differs in every run",
        ),
        ("[2, 1].sort((a, b) => a > b)", "inconsistent"),
        ("new Uint8Array([2, 1]).sort(() => -1)", "inconsistent"),
        ("({ async *items() { super.items(); } }).items().next()", "super in an async generator"),
        ("console.log(Math.sin(1))", "differs in every run or engine"),
        ("let n = 0; try { (function f() { n++; f(); })(); } catch {} console.log(n)", "or engine"),
        ("console.log(10 ** -5)", "differs in every run or engine"),
        ("(async function* () { eval('1'); })().next()", "eval in an async generator"),
        (r"/:(\d+)/.exec(new Error().stack)", "searching a stack trace"),
        (r"const { stack } = new Error(); console.log(/:\d+/.test(stack))", "differs in every run"),
        ("(0.1).toString(3)", "a fraction in base 3"),
        ("new Date('1/2/2020')", "not in ISO form"),
        ("Object.keys(process)", "listing the properties"),
        ("for (const key in setImmediate(() => {}));", "listing the properties"),
        ("({ ...global })", "listing the properties"),
        ("console.log(Reflect.ownKeys(new Error()))", "differs in every run"),
        ("console.log(Object.keys(require('path')).length)", "differs in every run"),
        ("Object['ke' + 'ys'](process)", "listing the properties"),
        ("Math['ran' + 'dom']()", "Math.random"),
        ("setTimeout(() => {}).unref.call({})", "called on another"),
        ("console.log(Date.now() % 2)", "differs in every run"),
        ("console.log('    at f (/a.js:1:2)')", "looks like a stack frame"),
        ("JSON.stringify(setTimeout(() => {}))", "toJSON"),
        ("`${new AbortController()}`", "as text"),
        ("console.log(`${Math.max}`)", "source text"),
        ("setTimeout.length", "name or length"),
        ("(function f() { return f.caller; })()", "caller"),
        ("Array.prototype.push = () => {}", "replacing one of the language's methods"),
        (
            "for (let i of [1]) try { for (const k of [i]) { setTimeout(() => k); throw 1; } } catch {}",
            "whose variables a closure keeps",
        ),
        (
            "for (let i of [1]) try { throw i; } catch (e) { throw () => e; } finally { continue; }",
            "whose variables a closure keeps",
        ),
    ];
    for (code, name) in refusals {
        let why = ordinary(&Program::script(code), &profile("node20")).expect_err(code).to_string();
        assert!(why.contains(name), "{code}: {why}");
    }
}

#[test]
fn what_is_never_reached_or_only_mentioned_changes_nothing() {
    let code = "// Math.random(), Date.now(), sort, Proxy
        function unused() { import('fs'); unused.caller; Error.prepareStackTrace = unused; Array.prototype.push = 0; }
        Error.stackTraceLimit = 20;
        console.log(typeof Promise['all' + 'Settled'], typeof (function* () {})().flatMap);";
    assert_eq!(lines(code, "node14"), ["function undefined"]);
    assert_eq!(lines(code, "node22"), ["function function"]);
}

#[test]
fn what_only_old_versions_do_otherwise_is_unsupported_only_there() {
    let ties =
        "Array.from({ length: 11 }, () => ({ x: 0 })).sort((a, b) => a.x - b.x); console.log(1)";
    assert_eq!(refusal("node10", ties), "ties in an unstable sort on this release");
    assert_eq!(lines(ties, "node11"), ["1"]);
    let pattern = "console.log(1); /(/";
    assert_eq!(refusal("node16", pattern), "an invalid regular expression");
    assert_eq!(lines(pattern, "node17"), ["Uncaught SyntaxError"]);
}

#[test]
fn an_unknown_message_matters_only_when_it_is_read() {
    let code = "try { JSON.parse('[1,'); } catch (error) { console.log(error.name); }";
    assert_eq!(lines(code, "node20"), ["SyntaxError"]);
}

#[test]
fn a_missing_built_in_is_named_as_v8_names_it() {
    let complaint = ["Uncaught TypeError: Promise.allSettled is not a function"];
    assert_eq!(lines("Promise.allSettled([]).then(() => {})", "node10"), complaint);
}

#[test]
fn each_profile_has_its_own_syntax() {
    let refused = ["Uncaught SyntaxError"];
    assert_eq!(lines("console.log(null?.a)", "node10"), refused);
    assert_eq!(lines("console.log(null?.a)", "node14"), ["undefined"]);
    assert_eq!(lines("console.log(1); return", "node10"), ["1"]);
    assert_eq!(lines("console.log(1); return", "chrome"), refused);
    assert_eq!(lines("console.log(await 1)", "node18"), refused);
    assert_eq!(lines("console.log(await 1)", "node22"), refused);
    assert_eq!(lines("const module = 1", "node10"), refused);
}

#[test]
fn a_syntax_error_has_its_place() {
    assert_eq!(check_syntax("one();\ntwo(;", SourceKind::Script).unwrap_err().offset, 11);
    assert_eq!(check_syntax("return", SourceKind::Script), Ok(()));
    assert!(check_syntax("return", SourceKind::Module).is_err());
}

#[test]
fn nesting_parses_up_to_the_limit_and_is_refused_beyond_it() {
    let shapes = [
        ("(", ")"),
        ("[", "]"),
        ("!", ""),
        ("a=", ""),
        ("a+", ""),
        ("a=>", ""),
        ("if(a)\n", ""),
        ("if(a);else ", ""),
        ("`${", "}`"),
        ("`/*`+(", ")"),
        ("/[/*]/+(", ")"),
        ("new ", ""),
    ];
    for (open, close) in shapes {
        let nested = |depth| format!("{}a{}", open.repeat(depth), close.repeat(depth));
        let deepest = MAX_NESTING / open.len() - 1;
        assert_eq!(check_syntax(&nested(deepest), SourceKind::Script), Ok(()), "{open}");
        let error = check_syntax(&nested(100_000), SourceKind::Script).unwrap_err();
        assert!(error.message.contains("nests"), "{open}: {error}");
    }
    let long_but_flat = "console.log('a', [1, 2])\nif (a) { b() }\n".repeat(MAX_NESTING);
    assert_eq!(check_syntax(&long_but_flat, SourceKind::Script), Ok(()));
}
