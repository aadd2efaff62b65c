//! Installing Node and Chrome from release archives, on a mirror that the test serves.

use crate::finding::{PRINT_MAJOR, bare_machine, chrome_launcher};
use crate::sandbox::{BINARY, Sandbox, node};
use flate2::{Compression, write::GzEncoder};
use sha2::{Digest, Sha256};
use std::io::{BufRead, BufReader, Cursor, Write};
use std::sync::mpsc::{Receiver, channel};
use std::{fs, process::Command, thread};
use tiny_http::{Header, Request, Response, Server};

/// A release whose `node` starts the real Node 20.
fn archive() -> Vec<u8> {
    let script = format!("#!/bin/sh\nexec '{}' \"$@\"\n", node(20).display());
    let mut header = tar::Header::new_gnu();
    header.set_size(script.len() as u64);
    let mut tar = tar::Builder::new(GzEncoder::new(Vec::new(), Compression::fast()));
    tar.append_data(&mut header, "node-v20/bin/node", script.as_bytes()).unwrap();
    tar.into_inner().unwrap().finish().unwrap()
}

/// Serves the checksums of `archive()` in `folder`, and hands over the requests for the archive.
fn mirror(folder: &'static str) -> (String, Receiver<Request>) {
    let digest = hex::encode(Sha256::digest(archive()));
    let platforms = ["linux-x64", "linux-arm64", "darwin-x64"];
    let checksums = platforms.map(|name| format!("{digest}  node-v20-{name}.tar.gz\n")).concat();
    let server = Server::http("127.0.0.1:0").unwrap();
    let address = format!("http://{}/", server.server_addr());
    let (downloads, requests) = channel();
    thread::spawn(move || {
        for request in server.incoming_requests() {
            match request.url().strip_prefix(folder) {
                Some("SHASUMS256.txt") => {
                    request.respond(Response::from_string(&checksums)).unwrap()
                }
                Some(_) => downloads.send(request).unwrap(),
                None => request.respond(Response::empty(404)).unwrap(),
            }
        }
    });
    (address, requests)
}

fn machine_with(mirror: &str) -> Sandbox {
    let mut machine = bare_machine();
    machine.set("LOOPDIFF_NODE_MIRROR", mirror);
    machine
}

/// Answers every download with `bytes`, and tells of each.
fn serve(downloads: Receiver<Request>, bytes: Vec<u8>) -> Receiver<()> {
    let (count, served) = channel();
    thread::spawn(move || {
        for request in downloads {
            let _ = count.send(());
            request.respond(Response::from_data(bytes.clone())).unwrap();
        }
    });
    served
}

#[test]
fn two_installations_at_once_download_once_and_both_succeed() {
    let (address, downloads) = mirror("/latest-v20.x/");
    let (machine, served) = (machine_with(&address), serve(downloads, archive()));
    thread::scope(|scope| {
        for _ in 0..2 {
            scope.spawn(|| machine.run("runtimes install node20").exits(0));
        }
    });
    assert_eq!(served.try_iter().count(), 1);
    machine.run(&format!("run --on node20 {PRINT_MAJOR}")).exits(0).says("major 40");
}

#[test]
fn an_archive_that_fails_its_checksum_is_not_installed() {
    let (address, downloads) = mirror("/latest-v20.x/");
    serve(downloads, [archive(), vec![0]].concat());
    let machine = machine_with(&address);
    machine.run("runtimes install node20").exits(2).says("does not match its checksum");
    machine.run("run -e 1 --on node20").exits(2).says("not installed");
}

#[test]
fn an_exact_version_comes_from_its_own_folder_and_must_be_that_version() {
    let (address, downloads) = mirror("/v20.0.1/");
    serve(downloads, archive());
    let machine = machine_with(&address);
    machine.run("runtimes install node20.0.1").exits(2).says("not node20.0.1");
    machine.run("runtimes install node20.0.2").exits(2).says("/v20.0.2/SHASUMS256.txt");
}

#[test]
fn an_installation_that_is_killed_leaves_nothing_that_counts_or_blocks() {
    let (address, downloads) = mirror("/latest-v20.x/");
    let machine = machine_with(&address);
    let mut killed = Command::new(BINARY)
        .args(["runtimes", "install", "node20"])
        .env_clear()
        .env("HOME", machine.path("home"))
        .env("LOOPDIFF_CACHE", machine.path("loopdiff_cache"))
        .env("LOOPDIFF_NODE_MIRROR", &address)
        .spawn()
        .unwrap();
    let unanswered = downloads.recv().unwrap();
    killed.kill().unwrap();
    killed.wait().unwrap();
    drop(unanswered);
    machine.run("run -e 1 --on node20").exits(2).says("not installed");

    serve(downloads, archive());
    machine.run("runtimes install node20").exits(0);
    assert_eq!(fs::read_dir(machine.path("loopdiff_cache/store/node20")).unwrap().count(), 1);
}

#[test]
fn an_installation_that_cannot_write_its_files_leaves_none() {
    let (address, downloads) = mirror("/latest-v20.x/");
    serve(downloads, archive());
    let machine = machine_with(&address);
    fs::create_dir(machine.path("path")).unwrap();
    std::os::unix::fs::symlink("/bin/sh", machine.path("path/sh")).unwrap();
    // A file size limit of zero fails each write, as a full disk does.
    machine.shell("trap '' XFSZ; ulimit -f 0; loopdiff runtimes install node20").exits(2);
    assert_eq!(fs::read_dir(machine.path("loopdiff_cache/store/node20")).unwrap().count(), 0);
    machine.run("runtimes install node20").exits(0);
}

#[test]
fn a_browser_that_cannot_be_installed_is_named_with_its_package() {
    let ran = bare_machine().run("runtimes install chrome");
    ran.exits(2)
        .says("apt-get install chromium-headless-shell")
        .says("LOOPDIFF_CHROME")
        .never_says("runtimes install");
}

fn gzipped(bytes: &[u8]) -> Vec<u8> {
    let mut encoder = GzEncoder::new(Vec::new(), Compression::fast());
    encoder.write_all(bytes).unwrap();
    encoder.finish().unwrap()
}

#[test]
fn a_busy_server_is_asked_again_and_either_meaning_of_gzip_encoding_is_verified() {
    for body in [archive(), gzipped(&archive())] {
        let (address, downloads) = mirror("/latest-v20.x/");
        thread::spawn(move || {
            downloads.recv().unwrap().respond(Response::empty(503)).unwrap();
            let encoding = Header::from_bytes("Content-Encoding", "gzip").unwrap();
            downloads
                .recv()
                .unwrap()
                .respond(Response::from_data(body).with_header(encoding))
                .unwrap();
        });
        machine_with(&address).run("runtimes install node20").exits(0).says("503; trying again");
    }
}

#[test]
fn a_mirror_is_trusted_once_its_certificate_is() {
    let keys = Sandbox::new();
    keys.shell(
        "openssl req -x509 -newkey rsa:2048 -nodes -keyout key.pem -out cert.pem -subj /CN=mirror \
         -addext subjectAltName=IP:127.0.0.1 -addext basicConstraints=CA:FALSE",
    )
    .exits(0);
    let (plain, downloads) = mirror("/latest-v20.x/");
    serve(downloads, archive());
    let front = "const [key, cert] = ['key.pem', 'cert.pem'].map((name) => fs.readFileSync(name));
        const server = tls.createServer({ key, cert }, (client) => {
          client.on('error', () => {}).pipe(net.connect(new URL(process.argv[1]).port, '127.0.0.1')).pipe(client);
        }).listen(0, '127.0.0.1', () => console.log(server.address().port));";
    let front = duct::cmd!(node(20), "-e", front, plain).dir(keys.path("")).reader().unwrap();
    let port = BufReader::new(&front).lines().next().unwrap().unwrap();

    let mut machine = machine_with(&format!("https://127.0.0.1:{port}"));
    let untrusted = machine.run("runtimes install node20");
    machine.set("SSL_CERT_FILE", keys.path("cert.pem"));
    let trusted = machine.run("runtimes install node20");
    front.kill().unwrap();
    untrusted.exits(2).says("SSL_CERT_FILE");
    trusted.exits(0);
}

/// A mirror of Chrome for Testing, whose headless shell is this script.
fn chrome_mirror(script: &str) -> String {
    let mut zip = zip::ZipWriter::new(Cursor::new(Vec::new()));
    for platform in ["linux64", "linux-arm64"] {
        let executable = zip::write::SimpleFileOptions::default().unix_permissions(0o755);
        zip.start_file(
            format!("chrome-headless-shell-{platform}/chrome-headless-shell"),
            executable,
        )
        .unwrap();
        write!(zip, "#!/bin/sh\n{script}").unwrap();
    }
    let archive = zip.finish().unwrap().into_inner();
    let server = Server::http("127.0.0.1:0").unwrap();
    let address = format!("http://{}", server.server_addr());
    thread::spawn(move || {
        for request in server.incoming_requests() {
            let response = match request.url() {
                "/LATEST_RELEASE_STABLE" => Response::from_data("156.0.1.2"),
                url if url.starts_with("/156.0.1.2/linux") => Response::from_data(archive.clone()),
                _ => Response::from_data("").with_status_code(404),
            };
            request.respond(response).unwrap();
        }
    });
    address
}

#[test]
fn chrome_for_testing_is_installed_only_if_it_starts() {
    let mut machine = bare_machine();
    machine.set("LOOPDIFF_CHROME_MIRROR", chrome_mirror("[ $1 = --version ] && echo Chromium 1"));
    machine.run("runtimes install chrome").exits(2).says("did not start");
    machine.run("run -e 1 --on chrome").exits(2).says("not installed");

    machine.write_script("path/chromium", "exit 1");
    machine.set("LOOPDIFF_CHROME_MIRROR", chrome_mirror(&chrome_launcher()));
    machine.run("runtimes install chrome").exits(0).says("loopdiff_cache/runtimes/chrome");
    machine.run("run -e 'console.log(6 * 7)' --on chrome --repeat 1").exits(0).says("42");
}
