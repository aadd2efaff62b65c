//! A page runs until it has nothing left to do, and the harness does not change its order.

use crate::subject::{AMPLE, Subject};
use loopdiff::internals::output::Stop;
use loopdiff::internals::program::Program;
use loopdiff::internals::runtime::Isolation;
use std::{thread, time::Duration};

on!([chrome, chrome_fork, firefox]: every_kind_of_work_is_waited_for, cancelled_work_is_not, a_click_is_real,
    frames_are_followed, alert_prints_a_line, a_trap_leaves_no_trace, following_a_promise_changes_nothing,
    work_that_never_ends_is_no_clean_exit);
on!([chrome, chrome_fork]: errors_are_reported_where_chrome_reports_them, the_page_is_plain, no_other_program_can_be_read);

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
    "addEventListener('DOMContentLoaded', done)",
    "new OffscreenCanvas(1, 1).getContext('2d').canvas.convertToBlob().then(done)",
    "document.createElement('canvas').toBlob(done)",
    "setTimeout(async () => { for await (const _ of (await fetch('/ping')).body); done(); }, 20)",
    "new Blob(['a']).stream().pipeThrough(new CompressionStream('gzip')).pipeTo(new WritableStream()).then(done)",
    "setTimeout(() => { const i = document.createElement('img'); i.onerror = done; i.setAttribute('src', '/ping'); }, 20)",
    "setTimeout(() => { document.body.innerHTML = '<img src=/ping onerror=done()>'; }, 20)",
    "setTimeout(() => document.head.append(Object.assign(document.createElement('script'), { src: '/no', onerror: done })), 20)",
    "setTimeout(() => eval('imp' + 'ort(`/no.js`)').catch(done), 20)",
    "self['Web' + 'Assembly'].compile(new Uint8Array([0, 97, 115, 109, 1, 0, 0, 0])).then(done)",
    "navigator.locks.request('a', () => {}).then(done)",
    "new OfflineAudioContext(1, 4e6, 44100).startRendering().then(done)",
    "document.body.animate({ opacity: [0, 1] }, 500).finished.then(done)",
    "const { style } = document.body; style.transition = 'opacity .5s'; getComputedStyle(document.body).opacity;
     document.body.ontransitionend = done; style.opacity = 0",
    "new PerformanceObserver(done).observe({ type: 'mark' }); performance.mark('a')",
    "new SharedWorker(URL.createObjectURL(new Blob(['onconnect = (e) => e.ports[0].postMessage(0)']))).port.onmessage = done",
    "const { port1, port2 } = new MessageChannel(); port1.onmessage = done; setTimeout(() => port1.postMessage(0), 300);
     const code = 'onmessage = ({ ports: [port] }) => port.onmessage = () => setTimeout(() => port.postMessage(0), 400)';
     new Worker(URL.createObjectURL(new Blob([code]))).postMessage(0, [port2])",
    "onhashchange = done; location.hash = 'a'",
    "new Worker(URL.createObjectURL(new Blob(['crypto.subtle.digest(`SHA-1`, new Uint8Array(1)).then(postMessage)']))).onmessage = done",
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
    let endless = "new ReadableStream().getReader().read(); customElements.whenDefined('a-b');
        document.body.animate({ opacity: [0, 1] }, { duration: 9, iterations: Infinity });";
    subject.prints(endless, &[]);
}

fn work_that_never_ends_is_no_clean_exit(subject: &Subject) {
    let waits = Program::script("new Response(new ReadableStream()).text().then(console.log)");
    let output = subject.attempt(&waits, Duration::from_secs(1)).unwrap().output;
    assert_eq!(output.stopped, Some(Stop::Timeout));
}

fn frames_are_followed(subject: &Subject) {
    let with = |rest: &str| {
        format!(
            "const frame = document.createElement('iframe');
            const markup = (code) => `<${{'script'}}>${{code}}</${{'script'}}>`; {rest}"
        )
    };
    let blank = "const { console: theirs, setTimeout: later } = document.body.appendChild(frame).contentWindow;
        console.log(1); theirs.log(2); console.log(3); later(() => theirs.log(4), 400);";
    subject.prints(&with(blank), &["1", "2", "3", "4"]);
    let late = "markup('console.log(1); setTimeout(() => { throw 2; }, 600)')";
    for load in [
        format!("frame.srcdoc = {late}"),
        format!("frame.sandbox = 'allow-scripts'; frame.srcdoc = {late}"),
        format!("frame.src = 'data:text/html,' + {late}"),
    ] {
        let code = with(&format!("{load}; setTimeout(() => document.body.append(frame), 20)"));
        subject.prints(&code, &["1", "Uncaught 2"]);
    }
    let removed = "frame.srcdoc = markup('setInterval(() => {}, 5); parent.postMessage(0)');
        onmessage = ({ source }) => { console.log(source === frame.contentWindow); frame.remove(); };
        document.body.append(frame);";
    subject.prints(&with(removed), &["true"]);
    subject
        .prints(&with("frame.sandbox = ''; frame.srcdoc = 'a'; document.body.append(frame)"), &[]);
}

fn alert_prints_a_line(subject: &Subject) {
    let code = "alert([1, 2]); alert(); console.log(alert(undefined)); setTimeout(alert, 0, '%s')";
    subject.prints(code, &["1,2", "", "undefined", "undefined", "%s"]);
}

fn a_trap_leaves_no_trace(subject: &Subject) {
    subject
        .prints("console.log(1); try { console.log(typeof Blob); } catch {}", &["1", "function"]);
    subject.prints("for (;;) try { document.title; break; } catch {} console.log(1)", &["1"]);
    subject.prints("var name = 1; class Node {} console.log(typeof name)", &["string"]);
    subject.prints("console.log(location.href)", &["/case/"]);
    subject.prints("console.log(performance.getEntriesByType('navigation')[0].name)", &["/case/"]);

    // Words that name other APIs cost a program nothing.
    let wordy = Program::script("console.log('iframe onload unload Worker import( location')");
    assert_eq!(subject.attempt(&wordy, AMPLE).unwrap().isolation, subject.isolation);
    let loading = Program::script("this['docu' + 'ment'].readyState");
    assert_eq!(subject.attempt(&loading, AMPLE).unwrap().isolation, Isolation::Spawn);
}

fn following_a_promise_changes_nothing(subject: &Subject) {
    let refused = "fetch('/ping', { signal: AbortSignal.abort('stop') })";
    subject.prints(
        &format!("{refused}.catch(console.log); Promise.resolve().then(() => console.log('job'))"),
        &["stop", "job"],
    );
    subject.prints(&format!("(async () => {{ try {{ await {refused}; }} catch {{}} }})()"), &[]);
    subject.prints(&format!("Promise.resolve({refused})"), &["Uncaught (in promise) stop"]);
    subject.prints(
        &format!("const p = {refused}; onunhandledrejection = (e) => console.log(e.promise === p)"),
        &["true", "Uncaught (in promise) stop"],
    );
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

fn no_other_program_can_be_read(subject: &Subject) {
    let snoop = "const own = Number(location.pathname.slice(1, -1));
        const near = Array.from({ length: 10 }, (_, n) => [n, own + n - 5]).flat().filter((n) => n !== own);
        const paths = [...near.map((n) => `/${n}/`), '/', '/../Cargo.toml', location.pathname];
        const read = (path) => fetch(path).then(({ ok }) => ok);
        setTimeout(async () => console.log((await Promise.all(paths.map(read))).filter(Boolean).length), 500)";
    // Each finds its own page, and not the other's.
    thread::scope(|scope| (0..2).for_each(|_| drop(scope.spawn(|| subject.prints(snoop, &["1"])))));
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
