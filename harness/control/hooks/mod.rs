//! The functions of the C library that the controller stands in for. Each has the contract of the
//! function of its name, which is what makes the pointers in it safe to use.

/// Defines stand-ins. In each, `real` is the function that it stands in for.
macro_rules! hooks {
    ($(fn $name:ident($($argument:ident: $type:ty),*) -> $result:ty = |$real:ident| $body:expr;)+) => {$(
        #[unsafe(no_mangle)]
        unsafe extern "C" fn $name($($argument: $type),*) -> $result {
            // SAFETY: the signature and the caller's duties are those of the C library's function.
            unsafe {
                let $real = $crate::system::symbol!(
                    $crate::system::RTLD_NEXT,
                    stringify!($name),
                    unsafe extern "C" fn($($type),*) -> $result
                );
                $body
            }
        }
    )+};
}

mod files;
mod network;
mod processes;
mod waiting;

/// Fails as a call does that lacks the permission.
fn refused<T: From<i8>>() -> T {
    const EACCES: i32 = 13;
    crate::system::set_errno(EACCES);
    T::from(-1)
}
