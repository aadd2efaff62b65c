//! Downloads that trust what the system trusts, say how far they are, and do not wait for ever.

use super::{Outcome, Progress};
use flate2::read::GzDecoder;
use std::{
    io::{ErrorKind, Read},
    thread,
    time::{Duration, Instant},
};
use ureq::tls::{Certificate, RootCerts, TlsConfig};
use ureq::{Agent, Error};

const MAX_BYTES: u64 = 512 << 20;
/// How long a server may say nothing. With the wait for a connection, it is under a minute.
const PATIENCE: Duration = Duration::from_secs(25);
/// The pauses before each further try, in seconds.
const PAUSES: [u64; 3] = [1, 2, 4];
const PROGRESS_INTERVAL: Duration = Duration::from_secs(2);
const GZIP_MAGIC: [u8; 2] = [0x1f, 0x8b];

/// Fetches files, through the proxy that the environment names.
pub struct Client<'a> {
    agent: Agent,
    progress: Progress<'a>,
}

impl<'a> Client<'a> {
    /// Reads the system's certificates, or those of `SSL_CERT_FILE` and `SSL_CERT_DIR`.
    pub fn new(progress: Progress<'a>) -> Outcome<Self> {
        Self::with_patience(PATIENCE, progress)
    }

    fn with_patience(patience: Duration, progress: Progress<'a>) -> Outcome<Self> {
        let found = rustls_native_certs::load_native_certs();
        let roots = match (&found.certs[..], found.errors.first()) {
            ([], Some(error)) => return Err(format!("cannot read certificates: {error}").into()),
            // A slim container has none, and gets Mozilla's.
            ([], None) => RootCerts::WebPki,
            (certs, _) => certs.iter().map(|der| Certificate::from_der(der).to_owned()).into(),
        };
        let config = Agent::config_builder()
            .tls_config(TlsConfig::builder().root_certs(roots).build())
            .timeout_resolve(Some(patience / 3))
            .timeout_connect(Some(patience))
            .timeout_per_read(Some(patience));
        Ok(Self { agent: config.build().into(), progress })
    }

    /// The file at `url`. A server that is busy, or that hangs up, is asked again.
    pub fn get(&self, url: &str) -> Outcome<Vec<u8>> {
        (self.progress)(&format!("downloading {url}"));
        let mut pauses = PAUSES.into_iter();
        loop {
            let error = match self.try_get(url) {
                Ok(bytes) => return Ok(bytes),
                Err(error) => error,
            };
            let Some(pause) = pauses.next().filter(|_| may_pass(&error)) else {
                return Err(format!("{url}: {}", describe(&error)).into());
            };
            (self.progress)(&format!("{}; trying again in {pause} s", describe(&error)));
            thread::sleep(Duration::from_secs(pause));
        }
    }

    fn try_get(&self, url: &str) -> Result<Vec<u8>, Error> {
        let (head, body) = self.agent.get(url).call()?.into_parts();
        let total = body.content_length().map(|bytes| format!(" of {}", bytes >> 20));
        let mut reader = body.into_with_config().limit(MAX_BYTES).reader();
        let (mut bytes, mut told) = (Vec::new(), Instant::now());
        while reader.by_ref().take(64 << 10).read_to_end(&mut bytes)? > 0 {
            if told.elapsed() >= PROGRESS_INTERVAL {
                (self.progress)(&format!(
                    "{}{} MB",
                    bytes.len() >> 20,
                    total.as_deref().unwrap_or("")
                ));
                told = Instant::now();
            }
        }
        let encoding = head.headers.get("content-encoding");
        if !encoding.is_some_and(|name| name.as_bytes().eq_ignore_ascii_case(b"gzip")) {
            return Ok(bytes);
        }
        let mut decoded = Vec::new();
        GzDecoder::new(&bytes[..]).take(MAX_BYTES).read_to_end(&mut decoded)?;
        // Some servers give that header to a `.gz` file as it is, and others compress it again.
        let was_the_file = url.ends_with(".gz") && !decoded.starts_with(&GZIP_MAGIC);
        Ok(if was_the_file { bytes } else { decoded })
    }
}

fn may_pass(error: &Error) -> bool {
    match error {
        Error::StatusCode(status) => matches!(status, 429 | 500 | 502..=504),
        Error::Io(error) => {
            matches!(error.kind(), ErrorKind::UnexpectedEof | ErrorKind::ConnectionReset)
        }
        _ => false,
    }
}

fn describe(error: &Error) -> String {
    match error {
        Error::Timeout(_) => "the server has stopped answering".into(),
        Error::StatusCode(status) => format!("the server answered {status}"),
        other if other.to_string().contains("UnknownIssuer") => {
            "its certificate is not from an authority that this system trusts; SSL_CERT_FILE can name others".into()
        }
        other => other.to_string(),
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use std::{io::Write, net::TcpListener};

    #[test]
    fn a_server_that_falls_silent_is_given_up() {
        for last_words in ["", "HTTP/1.1 200 OK\r\nContent-Length: 9\r\n\r\nhalf"] {
            let server = TcpListener::bind("127.0.0.1:0").unwrap();
            let url = format!("http://{}/file", server.local_addr().unwrap());
            let holder = thread::spawn(move || {
                let (mut connection, _) = server.accept().unwrap();
                connection.write_all(last_words.as_bytes()).unwrap();
                connection
            });
            let client = Client::with_patience(Duration::from_millis(600), &|_| {}).unwrap();
            let error = client.get(&url).unwrap_err().to_string();
            assert_eq!(error, format!("{url}: the server has stopped answering"));
            drop(holder.join());
        }
    }
}
