//! Errors, rejections and warnings become the same lines on every runtime.

use crate::subject::{Subject, lines};
use loopdiff::internals::output::{Host, Output};
use loopdiff::internals::program::{Mask, Program};

on!([node10, node10_fork, node20, node20_fork, chrome, chrome_fork, firefox, deno, bun]: everywhere);
on!([node10, node10_fork, node20, node20_fork]: on_node);
on!([node20, node20_fork, chrome, chrome_fork, firefox]: in_modules);

fn everywhere(subject: &Subject) {
    let failure = i32::from(subject.runtime.info().host == Host::Node);
    let fails = |code, expected| {
        assert_eq!(subject.run(code), Output::exited(lines(expected), failure), "{code}");
    };
    fails("setTimeout(() => { throw new TypeError('no\\nmore'); })", &["Uncaught TypeError: no"]);
    fails("setTimeout(() => { console.log('a'); throw 'text'; })", &["a", "Uncaught text"]);
    fails("setTimeout(() => { throw {}; })", &["Uncaught [object]"]);
    fails("console.log('never'); let x = ;", &["Uncaught SyntaxError"]);
    fails("function plain() { await Promise.resolve(); }", &["Uncaught SyntaxError"]);
    fails("setTimeout(() => { throw new SyntaxError('own'); })", &["Uncaught SyntaxError: own"]);

    assert_eq!(
        subject.run("Promise.reject(Error('no'))").lines,
        ["Uncaught (in promise) Error: no"]
    );
    assert_eq!(subject.run("Promise.reject(7)").lines, ["Uncaught (in promise) 7"]);
    subject.prints("console.log(new Error('no'))", &["Error: no"]);
    subject
        .prints("console.log('a'); console.error('b\\nc'); console.log('')", &["a", "b", "c", ""]);
    subject.prints("console.log('%s!', '中文', [1])", &["中文! [ 1 ]"]);

    let mask = Mask::new([r"\d+"]).unwrap();
    let masked = Program { mask, ..Program::script("console.log(Date.now() + ' ms')") };
    assert_eq!(subject.run_program(&masked).lines, ["# ms"]);
}

fn on_node(subject: &Subject) {
    subject.prints("process.emitWarning('mind\\nthe gap')", &["Warning: mind"]);
    subject.prints("setTimeout(() => {}, 2 ** 40)", &["Warning: TimeoutOverflowWarning"]);
    subject.prints(
        "console.log(__filename, process.cwd(), require('fs').readdirSync('.').join())",
        &["/case/case.js /case case.js"],
    );
    subject
        .prints("console.log(process.argv[1], require.main === module)", &["/case/case.js true"]);

    let ends = |code, expected, exit| {
        assert_eq!(subject.run(code), Output::exited(lines(expected), exit), "{code}");
    };
    ends("process.on('exit', (code) => console.log(code)); throw 0", &["1", "Uncaught 0"], 1);
    ends("process.stdout.write('cut'); throw 0", &["cut", "Uncaught 0"], 1);
    ends("process.on('uncaughtException', () => { throw 2; }); throw 1", &["Uncaught 2"], 7);
    ends("process.exitCode = 4", &[], 4);
}

fn in_modules(subject: &Subject) {
    let printed = |code| subject.run_program(&Program::module(code)).lines;
    assert_eq!(printed("await new Promise((wake) => setTimeout(wake, 5)); console.log(1)"), ["1"]);
    assert_eq!(printed("throw new Error('top')"), ["Uncaught Error: top"]);
    assert_eq!(printed("export default = 1"), ["Uncaught SyntaxError"]);
}
