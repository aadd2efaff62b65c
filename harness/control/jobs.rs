//! The kinds of thread-pool job, and what each may do.

use std::ffi::CStr;

/// The names of `uv_fs_type`, from 1 on.
const FILE_CALLS: &str = "open close read write sendfile stat lstat fstat ftruncate utime futime \
    access chmod fchmod fsync fdatasync unlink rmdir mkdir mkdtemp rename scandir link symlink \
    readlink chown fchown realpath copyfile lchown opendir readdir closedir statfs mkstemp lutime";

/// The file calls that Node makes as one `uv_work_t` from 26.8 on, by its names for them and by ours.
const WHOLE_FILE_CALLS: [(&CStr, &str); 4] = [
    (c"fs.readfile", "readfile"),
    (c"fs.writefile", "writefile"),
    (c"fs.cp", "cp"),
    (c"readdir_recursive", "readdir"),
];

/// The file call that a job makes, `lookup`, or `work` for anything else. Schedules use the name.
#[derive(Clone, Copy, PartialEq)]
pub struct Kind(pub &'static str);

impl Kind {
    pub const WORK: Self = Self("work");
    pub const LOOKUP: Self = Self("lookup");

    /// That of a `uv_fs_t` of this type.
    pub fn of_file_call(fs_type: usize) -> Self {
        FILE_CALLS.split_whitespace().nth(fs_type.wrapping_sub(1)).map_or(Self::WORK, Self)
    }

    /// That of a `uv_work_t` to which Node gives this name.
    pub fn of_work(name: &CStr) -> Self {
        let known = WHOLE_FILE_CALLS.iter().find(|(known, _)| *known == name);
        known.map_or(Self::WORK, |(_, kind)| Self(kind))
    }

    pub fn is_file_call(self) -> bool {
        !matches!(self, Self::WORK | Self::LOOKUP)
    }

    pub fn only_reads(self) -> bool {
        matches!(self.0, "close" | "read" | "stat" | "lstat" | "fstat" | "access")
            || matches!(self.0, "scandir" | "readlink" | "realpath" | "readfile" | "readdir")
    }

    /// Whether it changes a file through a descriptor, which no hook sees.
    pub fn writes_content(self) -> bool {
        matches!(self.0, "write" | "writefile" | "ftruncate")
    }

    /// Whether it may wait for anything, since there is no one file to look at beforehand.
    pub fn is_opaque(self) -> bool {
        !self.is_file_call()
            || matches!(self.0, "sendfile" | "copyfile" | "readfile" | "writefile" | "cp")
    }
}
