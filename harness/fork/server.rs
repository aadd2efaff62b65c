//! Accepts requests, forks, and reports how each fork ends.

use crate::system::{self, Child};
use std::{
    ffi::OsStr,
    fs::{self, File},
    io::{self, BufRead, BufReader, Write},
    ops::Range,
    os::{
        fd::AsFd,
        unix::{
            ffi::OsStrExt,
            net::{UnixListener, UnixStream},
        },
    },
};

struct Fork {
    child: Child,
    client: UnixStream,
}

/// Returns only in a fork, with its standard streams in place and the paths for `fork.js`.
pub fn serve() -> io::Result<Vec<u8>> {
    let listener = UnixListener::from(io::stdin().as_fd().try_clone_to_owned()?);
    system::redirect(0, &File::open("/dev/null")?)?;
    // V8 may have marked its heap as not to be inherited.
    fs::read_to_string("/proc/self/maps")?
        .lines()
        .filter_map(address_range)
        .for_each(|mapping| system::share_with_forks(&mapping));

    let mut forks: Vec<Fork> = Vec::new();
    loop {
        let watched = forks.iter().flat_map(|fork| [fork.child.ended.as_fd(), fork.client.as_fd()]);
        let ready = system::wait_for([listener.as_fd()].into_iter().chain(watched))?;
        let mut over = ready[1..].chunks(2).map(|pair| pair.contains(&true));
        for fork in forks.extract_if(.., |_| over.next() == Some(true)) {
            tell(&fork.client, fork.child.reap());
        }
        if ready[0] {
            let (client, _) = listener.accept()?;
            let mut request = BufReader::new(&client);
            let output = read_path(&mut request)?;
            let paths: Vec<_> =
                (0..4).map(|_| read_path(&mut request)).collect::<Result<_, _>>()?;
            let Some(child) = system::split()? else {
                let output = File::options().append(true).open(OsStr::from_bytes(&output))?;
                system::redirect(1, &output)?;
                system::redirect(2, &output)?;
                return Ok(paths.join(&0));
            };
            tell(&client, child.id);
            forks.push(Fork { child, client });
        }
    }
}

fn address_range(mapping: &str) -> Option<Range<usize>> {
    let (start, end) = mapping.split(' ').next()?.split_once('-')?;
    Some(usize::from_str_radix(start, 16).ok()?..usize::from_str_radix(end, 16).ok()?)
}

fn read_path(request: &mut impl BufRead) -> io::Result<Vec<u8>> {
    let mut path = Vec::new();
    request.read_until(0, &mut path)?;
    path.pop_if(|end| *end == 0).ok_or(io::ErrorKind::UnexpectedEof)?;
    Ok(path)
}

fn tell(mut client: &UnixStream, number: i32) {
    // A client that has gone shows up in the next wait.
    let _ = client.write_all(&number.to_ne_bytes());
}
