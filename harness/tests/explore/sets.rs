//! The ordinary set of a program.

use crate::sandbox::RACE;
use crate::support::{Node, OPTIONS};
use loopdiff::internals::explore::{Explorable, Limits, Possibility, Unexplorable};
use loopdiff::internals::output::Libuv;
use loopdiff::internals::program::Program;
use loopdiff::internals::runtime::{Isolation, RunOptions};
use std::net::TcpListener;

#[test]
fn a_timer_and_an_immediate_race() {
    for major in [10, 20] {
        Node::new(major).prints_exactly(RACE, &["immediate timeout", "timeout immediate"]);
    }
}

#[test]
fn a_fork_that_failed_is_not_tried_again() {
    let tally = tempfile::NamedTempFile::new().unwrap();
    let program = Program::script(format!(
        "if (process.execArgv.includes('--single-threaded')) {{
          require('fs').appendFileSync({:?}, 'fork');
          process.kill(process.pid, 'SIGKILL');
        }} {RACE}",
        tally.path()
    ));
    let node = Node::new(20);
    let explorable = Explorable::unconfined(&program, &*node.0, OPTIONS).unwrap();
    assert_eq!(explorable.explore(Limits::default()).unwrap().outputs.len(), 2);
    assert_eq!(std::fs::read_to_string(tally).unwrap(), "fork");
}

#[test]
fn async_ids_are_those_of_a_plain_process() {
    let code = "const { executionAsyncId } = require('async_hooks');
        setTimeout(() => process.nextTick(() => console.log(executionAsyncId())));
        console.log(executionAsyncId());";
    for major in [10, 20, 26] {
        let node = Node::new(major);
        let options = RunOptions { isolation: Isolation::Spawn, ..OPTIONS };
        let plain = node.0.run(&Program::script(code), options).unwrap().output;
        node.prints_exactly(code, &[&plain.lines.join(" ")]);
    }
}

#[test]
fn an_hour_passes_at_once() {
    let code =
        "setTimeout(() => console.log('b'), 3600e3); setTimeout(() => console.log('a'), 1800e3);";
    Node::new(20).prints_exactly(code, &["a b"]);
}

#[test]
fn jobs_finish_in_any_order_that_the_pool_has_threads_for() {
    let code = "for (const name of 'abc') require('fs').stat('.', () => console.log(name));";
    let node = Node::new(20);
    node.prints_exactly(code, &["a b c", "a c b", "b a c", "b c a", "c a b", "c b a"]);
    let sized = |size| format!("process.env.UV_THREADPOOL_SIZE = {size}; {code}");
    node.prints_exactly(&sized(2), &["a b c", "a c b", "b a c", "b c a"]);
    node.prints_exactly(&sized(1), &["a b c"]);
}

#[test]
fn two_writes_to_one_file_race() {
    let code = "const fs = require('fs'), fd = fs.openSync('f', 'a'); let left = 2;
        for (const text of 'ab') fs.write(fd, text, () => --left || console.log(fs.readFileSync('f', 'utf8')));";
    Node::new(20).prints_exactly(code, &["ab", "ba"]);
}

#[test]
fn file_calls_of_one_trip_race_as_others_do() {
    let node = Node::new(26);
    let writes = "const fs = require('fs'); let left = 2;
        for (const text of 'ab') fs.writeFile('f', text, () => --left || console.log(fs.readFileSync('f', 'utf8')));";
    node.prints_exactly(writes, &["b", "a"]);
    let read = "const fs = require('fs'); fs.writeFileSync('f', 'old');
        fs.readFile('f', 'utf8', (_, text) => console.log(text)); fs.writeFileSync('f', 'new');";
    node.prints_exactly(read, &["new", "old"]);
    let list = "const fs = require('fs'); fs.mkdirSync('d');
        fs.readdir('d', { recursive: true }, (_, names) => console.log(names.length)); fs.mkdirSync('d/e');";
    node.prints_exactly(list, &["1", "0"]);
    let copy = "const fs = require('fs'); fs.mkdirSync('d'); fs.writeFileSync('d/f', '');
        fs.cp('d', 'e', { recursive: true }, () => console.log('copied'));
        setTimeout(() => console.log(fs.existsSync('e/f')), 2);";
    assert!(node.orders(copy).0.contains(&"false copied".into()));
}

#[test]
fn a_job_races_with_a_synchronous_call() {
    let code =
        "const fs = require('fs'); fs.mkdir('d', () => {}); console.log(fs.existsSync('d'));";
    Node::new(20).prints_exactly(code, &["false", "true"]);
}

#[test]
fn a_poll_comes_before_a_timer_that_fell_due_in_a_callback() {
    let code = "setTimeout(() => {
          setTimeout(() => console.log('timer'), 5);
          require('fs').stat('.', () => console.log('stat'));
          for (const end = Date.now() + 10; Date.now() < end; );
        }, 30);";
    Node::new(20).prints_exactly(code, &["stat timer"]);
}

#[test]
fn a_timer_that_falls_due_in_the_last_drain_can_run_in_the_same_phase() {
    let code = "setTimeout(async () => {
          setTimeout(() => console.log('a'));
          await null;
          setTimeout(() => console.log('b'));
          setImmediate(() => console.log('i'));
        }, 5);";
    let node = Node::new(20);
    let (mut orders, complete) = node.orders(code);
    orders.sort();
    // From 1.48 on, libuv collects the due timers once.
    let reenters = node.0.info().libuv < Some(Libuv(48));
    let expected = if reenters { "a b i, a i b, i a b" } else { "i a b" };
    assert_eq!((orders.join(", "), complete), (expected.into(), true));
}

#[test]
fn a_time_that_is_measured_from_a_busy_wait_varies() {
    let code = "const start = Date.now();
        while (Date.now() - start < 5);
        setTimeout(() => console.log(Date.now() - start), 10);";
    let (orders, complete) = Node::new(20).orders(code);
    assert!(complete && orders[0] == "15" && orders.contains(&"16".into()), "{orders:?}");
}

#[test]
fn a_stream_without_a_race_has_one_output() {
    let code = "const fs = require('fs'), zlib = require('zlib');
        fs.createReadStream(__filename).pipe(zlib.createGzip()).on('end', () => console.log('end')).resume();";
    Node::new(20).prints_exactly(code, &["end"]);
}

#[test]
fn file_times_follow_the_virtual_clock() {
    let code = "const fs = require('fs'), hours = (name) => Math.round((Date.now() - fs.statSync(name).mtimeMs) / 3600e3) || 0;
        fs.mkdirSync('old');
        setTimeout(() => {
          fs.mkdirSync('new');
          fs.mkdirSync('set');
          fs.utimesSync('set', new Date(), Math.floor(Date.now() / 1000) - 7200.123);
          console.log(hours('old'), hours('new'), hours('set'));
        }, 3 * 3600e3);";
    for major in [20, 26] {
        assert_eq!(Node::new(major).orders(code).0, ["3 0 2"], "{major}");
    }
}

#[test]
fn time_does_not_jump_past_bytes_that_the_kernel_holds_back() {
    let code = "const net = require('net'), limit = setTimeout(() => console.log('gave up'), 600e3);
        const server = net.createServer((peer) => peer.on('data', (text) => /c/.test(text) && peer.write('more')));
        server.listen(0, '127.0.0.1', () => {
          let rounds = 30;
          const send = () => [...'abc'].forEach((text) => socket.write(text));
          const socket = net.connect(server.address().port, '127.0.0.1', send);
          socket.on('data', () => (--rounds ? send() : (console.log('done'), process.exit())));
        });";
    assert_eq!(Node::new(20).orders(code).0, ["done"]);
}

#[test]
fn long_work_takes_time() {
    let code = "setTimeout(() => console.log('slow'), 12);
        require('crypto').pbkdf2Sync('', '', 1e6, 20, 'sha1');
        setTimeout(() => console.log('fast'), 0);";
    Node::new(20).prints_exactly(code, &["slow fast"]);
}

#[test]
fn a_long_job_races_a_timer_only_within_its_class() {
    let code = "require('crypto').pbkdf2('', '', 4e5, 20, 'sha1', () => console.log('job'));
        setTimeout(() => console.log('soon'), 1);
        setTimeout(() => console.log('later'), 600);";
    let node = Node::new(20);
    let Possibility::Possible(schedule) = node.judge(code, "soon later job") else { panic!() };
    assert_eq!((schedule.stall_ms, schedule.delays[0].turns), (0, 1));
    let (mut orders, complete) = node.orders(code);
    orders.sort();
    assert_eq!((orders.join(", "), complete), ("soon job later, soon later job".into(), true));
}

#[test]
fn children_and_workers_share_the_clock() {
    let code = "const later = (ms) => `setTimeout(() => {}, ${ms})`;
        require('child_process').execFile(process.execPath, ['-e', later(3e6)], { env: {} }, () => console.log('child'));
        new (require('worker_threads').Worker)(later(1e6), { eval: true }).on('exit', () => console.log('worker'));
        setTimeout(() => console.log('between'), 2e6);
        setTimeout(() => console.log('last'), 4e6);";
    assert_eq!(Node::new(20).orders(code), (vec!["worker between child last".into()], false));
}

#[test]
fn time_does_not_jump_past_another_program() {
    let code = "const limit = setTimeout(() => console.log('gave up'), 600e3);
        require('child_process').exec('sleep 0.02', () => { clearTimeout(limit); console.log('answered'); });";
    assert_eq!(Node::new(20).orders(code), (vec!["answered".into()], false));
}

#[test]
fn random_numbers_are_seeded_and_leave_the_search_open() {
    let code =
        "for (const name of 'ab') setTimeout(() => console.log(name), Math.random() * 1000);";
    let node = Node::new(20);
    let (orders, complete) = node.orders(code);
    assert_eq!((orders.len(), complete), (2, false));
    assert_eq!(node.orders(code).0, orders);
}

#[test]
fn a_program_that_prints_the_date_or_a_fraction_is_unsteady() {
    let node = Node::new(20);
    let timers = ["setTimeout(() => {})", "setImmediate(() => {})"];
    let values = ["Date.now()", "Date.now() % 2", "performance.now()", "process.pid"];
    for value in values.into_iter().chain(timers) {
        let found = node.explore(&format!("console.log({value})"));
        assert!(matches!(found, Err(Unexplorable::Unsteady)), "{value}: {found:?}");
    }
}

#[test]
fn an_endless_interval_is_not_explored() {
    let found = Node::new(20).explore("setInterval(() => {}, 1000)");
    assert!(matches!(found, Err(Unexplorable::Endless)), "{found:?}");
}

#[test]
fn nothing_is_written_outside_the_scratch_folder() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("file");
    let node = Node::new(20);
    for call in ["fs.writeFileSync(path, '')", "fs.mkdir(path, () => {})", "exec(`: > ${path}`)"] {
        let code = format!(
            "const fs = require('fs'), path = {path:?};
            const exec = (line) => require('child_process').exec(line); {call}"
        );
        let found = node.explore(&code);
        assert!(matches!(found, Err(Unexplorable::Unsafe(_))), "{call}: {found:?}");
        assert!(!path.exists(), "{call}");
    }
}

#[test]
fn a_server_that_the_program_did_not_start_is_not_called_again() {
    let server = TcpListener::bind("127.0.0.1:0").unwrap();
    let port = server.local_addr().unwrap().port();
    let code =
        format!("const it = require('net').connect({port}, '127.0.0.1', () => it.destroy());");
    let found = Node::new(20).explore(&code);
    assert!(matches!(found, Err(Unexplorable::Unsafe(_))), "{found:?}");
    server.set_nonblocking(true).unwrap();
    assert_eq!(server.incoming().take_while(Result::is_ok).count(), 1);
}
