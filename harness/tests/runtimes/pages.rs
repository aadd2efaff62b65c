//! A page runs until it has nothing left to do, and the harness does not change its order.

use crate::subject::Subject;
use loopdiff::internals::program::Program;

on!([chrome, chrome_fork, firefox]: every_kind_of_work_is_waited_for, cancelled_work_is_not, a_click_is_real);
on!([chrome, chrome_fork]: errors_are_reported_where_chrome_reports_them, the_page_is_plain);

/// Each starts some work and calls `done` at its end.
const WORK: &[&str] = &[
    "setTimeout(done, 250)",
    "setTimeout('done()', 30)",
    "let n = 0; const id = setInterval(() => ++n === 3 && done(clearInterval(id)), 20)",
    "requestAnimationFrame(() => requestAnimationFrame(done))",
    "requestIdleCallback(() => requestIdleCallback(done))",
    "scheduler.postTask(done, { delay: 50, priority: 'background' })",
    "let n = 0; (function again() { scheduler.postTask(++n < 50 ? again : done, { priority: 'background' }); })()",
    "(async () => { for (let n = 0; n < 50; n++) await scheduler.yield(); done(); })()",
    "let n = 0; onmessage = () => (++n < 200 ? postMessage(0) : done()); postMessage(0)",
    "const { port1, port2 } = new MessageChannel(); port2.postMessage(0);
     port1.onmessage = ({ data }) => (data < 200 ? port2.postMessage(data + 1) : done())",
    "new BroadcastChannel('a').onmessage = done; new BroadcastChannel('a').postMessage(0)",
    "new ResizeObserver(done).observe(document.documentElement)",
    "new IntersectionObserver(done).observe(document.body)",
    "AbortSignal.timeout(50).onabort = done",
    "fetch('/ping').then((response) => response.text()).then((text) => text === 'pong' && done())",
    "fetch('/other').then((response) => response.status === 404 && done())",
    "const x = new XMLHttpRequest(); x.open('GET', '/ping'); x.onloadend = done; x.send()",
    "new Blob(['a']).text().then(done)",
    "const reader = new FileReader(); reader.onloadend = done; reader.readAsText(new Blob(['a']))",
    "indexedDB.open('a').onsuccess = done",
    "crypto.subtle.digest('SHA-256', new Uint8Array(1)).then(done)",
    "import('data:text/javascript,').then(done)",
    "const url = URL.createObjectURL(new Blob(['onmessage = () => setTimeout(postMessage, 400, 0)']));
     const worker = new Worker(url); URL.revokeObjectURL(url);
     worker.onmessage = done; worker.postMessage(0)",
    "new Worker(URL.createObjectURL(new Blob(['console.log(`done`)'])), { type: 'module' })",
    "onunhandledrejection = (event) => done(event.preventDefault()); Promise.reject()",
    "const late = Promise.reject(); onrejectionhandled = done;
     onunhandledrejection = (event) => { event.preventDefault(); setTimeout(() => late.catch(() => {})); }",
    "onload = done",
];

fn every_kind_of_work_is_waited_for(subject: &Subject) {
    for work in WORK {
        subject.prints(&format!("function done() {{ console.log('done'); }}\n{work}"), &["done"]);
    }
}

fn cancelled_work_is_not(subject: &Subject) {
    let cancelled = "clearInterval(setTimeout(() => {}, 1e9));
        cancelAnimationFrame(requestAnimationFrame(() => {}));
        cancelIdleCallback(requestIdleCallback(() => {}));
        const controller = new AbortController();
        scheduler.postTask(() => {}, { delay: 1e9, signal: controller.signal }).catch(() => {});
        controller.abort();
        const busy = URL.createObjectURL(new Blob(['setInterval(() => {}, 5)']));
        new Worker(busy).terminate();
        new Worker(URL.createObjectURL(new Blob(['setInterval(() => {}, 5); close()'])));";
    subject.prints(cancelled, &[]);
}

fn a_click_is_real(subject: &Subject) {
    let listen = "for (const n of [1, 2]) document.addEventListener('click', (event) => {
        console.log(n, event.target.localName, event.isTrusted);
        queueMicrotask(() => console.log('microtask'));
    });";
    let add_button = "document.body.innerHTML = '<p style=height:3000px></p><button>Go</button>';";
    for (setup, target) in [("", "html"), (add_button, "button")] {
        let program = Program { click: true, ..Program::script(format!("{setup}{listen}")) };
        let [first, second] = [1, 2].map(|n| format!("{n} {target} true"));
        assert_eq!(
            subject.run_program(&program).lines,
            [&first, "microtask", &second, "microtask"]
        );
    }
}

fn errors_are_reported_where_chrome_reports_them(subject: &Subject) {
    let throws = "setTimeout(() => { queueMicrotask(() => console.log('job')); throw 1; });";
    subject.prints(throws, &["Uncaught 1", "job"]);
    let listens = format!("onerror = () => console.log('heard'); {throws}");
    subject.prints(&listens, &["heard", "Uncaught 1", "job"]);
    subject.prints(&format!("onerror = () => true; {throws}"), &["job"]);
    subject.prints(
        "fetch('/ping', { signal: AbortSignal.abort('stop') })",
        &["Uncaught (in promise) stop"],
    );
}

fn the_page_is_plain(subject: &Subject) {
    subject.prints(
        "console.log(document.readyState, parent === window, document.hidden, document.compatMode)",
        &["loading true false CSS1Compat"],
    );
    subject.prints("console.log(Object.keys(self).filter((key) => /loopdiff/.test(key)))", &["[]"]);
    subject.prints("console.log('</script><!-- <script>')", &["</script><!-- <script>"]);
    subject.prints("#!/usr/bin/env node\nconsole.log('100% \\ud800')", &["100% \u{fffd}"]);
}
