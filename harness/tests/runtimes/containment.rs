//! Nothing gets from one case to the next, from the user to a case, or from a page to the network.

use crate::sandbox::Sandbox;
use crate::subject::Subject;
use std::{io::ErrorKind, net::TcpListener};

on!([node10, node10_fork, node20, node20_fork, deno, bun]: a_process_leaves_nothing);
on!([chrome, chrome_fork, firefox]: a_page_leaves_nothing, a_page_reaches_only_the_harness);

fn a_process_leaves_nothing(subject: &Subject) {
    subject.prints(
        "global.left = Array.prototype.left = process.env.LEFT = 'left';
        require('fs').writeFileSync(require('os').homedir() + '/left', '');
        process.on('left', () => {});
        setInterval(() => console.log('left'), 500000).unref();",
        &[],
    );
    subject.prints(
        "console.log(global.left, [].left, process.env.LEFT, process.listenerCount('left'));
        console.log(require('fs').existsSync(require('os').homedir() + '/left'));",
        &["undefined undefined undefined 0", "false"],
    );
}

fn a_page_leaves_nothing(subject: &Subject) {
    // Each leaves something behind, and has a test that is true if the next page finds it.
    let leaks = [
        ("let left = 1; var also = 1;", "typeof left !== 'undefined' || 'also' in self"),
        ("Array.prototype.left = 1; JSON.parse = null;", "'left' in [] || !JSON.parse"),
        (
            "addEventListener('left', (e) => e.preventDefault())",
            "!dispatchEvent(new Event('left', { cancelable: true }))",
        ),
        ("document.body.append(document.createElement('hr'))", "document.querySelector('hr')"),
        ("self['local' + 'Storage'].left = 1", "localStorage.length"),
        ("sessionStorage.left = 1", "sessionStorage.length"),
        ("document.cookie = 'left=1; path=/'", "document.cookie"),
        ("name = 'left'", "name"),
        ("self['loca' + 'tion'].hash = 'left'", "document.URL.includes('left')"),
        ("history.pushState('left', '')", "history.length > 1 || history.state"),
        ("indexedDB.open('left')", "(await indexedDB.databases()).length"),
        ("caches.open('left')", "caches.has('left')"),
        ("onpagehide = () => { localStorage.left = 1; }", "localStorage.length"),
    ];
    for (leak, test) in leaks {
        subject.prints(leak, &[]);
        let look = format!("(async () => {test})().then((found) => console.log(Boolean(found)))");
        assert_eq!(subject.run(&look).lines, ["false"], "{leak}");
    }
}

fn a_page_reaches_only_the_harness(subject: &Subject) {
    let other = TcpListener::bind("127.0.0.1:0").unwrap();
    let port = other.local_addr().unwrap().port();
    for host in ["127.0.0.1", "localhost"] {
        let visit =
            format!("fetch('http://{host}:{port}/').catch((error) => console.log(error.name))");
        subject.prints(&visit, &["TypeError"]);
    }
    other.set_nonblocking(true).unwrap();
    assert_eq!(other.accept().unwrap_err().kind(), ErrorKind::WouldBlock);
}

#[test]
fn the_users_variables_do_not_reach_a_case() {
    let mut suite = Sandbox::new();
    suite.set("MY_SECRET", "hunter2");
    suite.set("NODE_OPTIONS", "--no-such-option");
    suite.write("a.js", "console.log(Object.keys(process.env).join(' '))");
    let ran = suite.run("run a.js --on node10,node20 --repeat 1 --format json").exits(0);
    ran.says("TMPDIR").never_says("MY_SECRET").never_says("NODE_OPTIONS").never_says("LOOPDIFF_");
}
