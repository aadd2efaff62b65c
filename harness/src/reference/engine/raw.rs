//! The parts of QuickJS that `rquickjs` has no safe interface for. All of the reference's `unsafe` is here.
#![allow(unsafe_code, reason = "it calls what rquickjs does not wrap")]

use rquickjs::allocator::{Allocator, RustAllocator};
use rquickjs::object::Property;
use rquickjs::{Ctx, Error, Exception, Function, Object, Promise, Result, Value, qjs};
use std::ffi::{CStr, CString, c_int};
use std::{cell::Cell, ptr, rc::Rc, sync::OnceLock};

/// A compiled script. Only [`Bytecode::compile`] makes one, so QuickJS never reads untrusted bytes.
pub(super) struct Bytecode(Box<[u8]>);

/// Takes over a value that QuickJS returned, or its exception.
///
/// # Safety
/// `value` belongs to `ctx`, and the caller owns one reference to it.
unsafe fn owned<'js>(ctx: &Ctx<'js>, value: qjs::JSValue) -> Result<Value<'js>> {
    // SAFETY: as the caller promises.
    let value = unsafe { Value::from_raw(ctx.clone(), value) };
    if value.is_exception() { Err(Error::Exception) } else { Ok(value) }
}

impl Bytecode {
    /// Compiles global code. Without `keeps_source` it loads faster, but has no text or line numbers.
    pub fn compile(ctx: &Ctx, source: &str, file: &str, keeps_source: bool) -> Result<Self> {
        let (terminated, file) = (format!("{source}\0"), CString::new(file)?);
        let stripped = qjs::JS_WRITE_OBJ_STRIP_SOURCE | qjs::JS_WRITE_OBJ_STRIP_DEBUG;
        let flags = qjs::JS_WRITE_OBJ_BYTECODE | if keeps_source { 0 } else { stripped };
        let raw = ctx.as_raw().as_ptr();
        // SAFETY: both strings end in NUL and outlive the calls. The buffer that QuickJS returns
        // holds `size` bytes, and is copied before it is freed.
        unsafe {
            let only_compile = qjs::JS_EVAL_FLAG_COMPILE_ONLY as c_int;
            let compiled = qjs::JS_Eval(
                raw,
                terminated.as_ptr().cast(),
                source.len() as _,
                file.as_ptr(),
                only_compile,
            );
            let function = owned(ctx, compiled)?;
            let mut size = 0;
            let buffer = qjs::JS_WriteObject(raw, &raw mut size, function.as_raw(), flags as c_int);
            if buffer.is_null() {
                return Err(Error::Exception);
            }
            let bytes = std::slice::from_raw_parts(buffer, size as usize).into();
            qjs::js_free(raw, buffer.cast());
            Ok(Self(bytes))
        }
    }

    /// What a cell holds, after compiling it if need be.
    pub fn cached(cell: &OnceLock<Self>, compile: impl FnOnce() -> Result<Self>) -> Result<&Self> {
        match cell.get() {
            Some(bytecode) => Ok(bytecode),
            None => compile().map(|compiled| cell.get_or_init(|| compiled)),
        }
    }

    /// Runs the script and returns its last value.
    pub fn evaluate<'js>(&self, ctx: &Ctx<'js>) -> Result<Value<'js>> {
        let raw = ctx.as_raw().as_ptr();
        // SAFETY: the bytes were written by this build of QuickJS. `JS_EvalFunction` takes over
        // the function that was read.
        unsafe {
            let function = qjs::JS_ReadObject(
                raw,
                self.0.as_ptr(),
                self.0.len() as _,
                qjs::JS_READ_OBJ_BYTECODE as c_int,
            );
            owned(
                ctx,
                if qjs::JS_IsException(function) {
                    function
                } else {
                    qjs::JS_EvalFunction(raw, function)
                },
            )
        }
    }
}

/// Runs the oldest microtask. False if there is none.
pub(super) fn run_job(ctx: &Ctx) -> Result<bool> {
    let mut job_context = ptr::null_mut();
    // SAFETY: `ctx` proves that its runtime is alive and locked by this thread.
    match unsafe {
        qjs::JS_ExecutePendingJob(qjs::JS_GetRuntime(ctx.as_raw().as_ptr()), &raw mut job_context)
    } {
        ..0 => Err(Error::Exception),
        ran => Ok(ran > 0),
    }
}

/// Whether a microtask is queued.
pub(super) fn has_jobs(ctx: &Ctx) -> bool {
    // SAFETY: `ctx` proves that its runtime is alive and locked by this thread.
    unsafe { qjs::JS_IsJobPending(qjs::JS_GetRuntime(ctx.as_raw().as_ptr())) }
}

/// The value or the reason of a promise. `Promise::result` would mark a rejection as handled.
pub(super) fn result_of<'js>(promise: &Promise<'js>) -> Result<Value<'js>> {
    let ctx = promise.ctx();
    // SAFETY: the promise is alive and belongs to `ctx`, and QuickJS returns a new reference.
    unsafe { owned(ctx, qjs::JS_PromiseResult(ctx.as_raw().as_ptr(), promise.as_raw())) }
}

/// The length of a string, an array or a typed array, without running any of the program's code.
pub(super) fn length_of(value: &Value) -> usize {
    let (ctx, raw) = (value.ctx().as_raw().as_ptr(), value.as_raw());
    let mut length = 0;
    // SAFETY: the value is alive and belongs to `ctx`. A length that cannot be read stays 0.
    unsafe {
        if value.is_string() || qjs::JS_IsArray(raw) || qjs::JS_GetTypedArrayType(raw) >= 0 {
            qjs::JS_GetLength(ctx, raw, &raw mut length);
        }
    }
    length as usize
}

/// Throws an error that no `catch` or `finally` sees.
pub(super) fn abort(ctx: &Ctx) -> Error {
    let Ok(error) = Exception::from_message(ctx.clone(), "aborted") else {
        return Error::Exception;
    };
    // SAFETY: the error is a live object of `ctx`.
    unsafe { qjs::JS_SetUncatchableError(ctx.as_raw().as_ptr(), error.as_raw()) };
    error.throw()
}

/// Returns a function for the runtime's own interrupt handler that makes every further call overflow
/// the stack. Promise executors swallow an interrupt, and this keeps a program from entering another.
pub(super) fn call_stopper(ctx: &Ctx) -> impl Fn() + use<> {
    // SAFETY: `ctx` is alive.
    let runtime = unsafe { qjs::JS_GetRuntime(ctx.as_raw().as_ptr()) };
    // SAFETY: a runtime's interrupt handler runs only while that runtime does.
    move || unsafe { qjs::JS_SetMaxStackSize(runtime, 1) }
}

const MISS_HANDLER: &CStr = c" missing";

/// A class ID that neither QuickJS nor `rquickjs` uses.
const WATCHER_CLASS: qjs::JSClassID = 100;

static WATCHER_METHODS: qjs::JSClassExoticMethods = qjs::JSClassExoticMethods {
    get_own_property: Some(look_up),
    get_own_property_names: None,
    delete_property: None,
    define_own_property: None,
    has_property: None,
    get_property: None,
    set_property: None,
};

/// Puts an empty object into the prototype chain of `object`, which calls `on_miss` with itself
/// after each name that the rest of the chain lacks. The look-up then goes on as usual, so the handler can still
/// supply the name. Unlike a `Proxy`, it keeps the `ReferenceError` for an unknown global.
pub(super) fn watch_misses<'js>(object: &Object<'js>, on_miss: Function<'js>) -> Result<()> {
    let ctx = object.ctx();
    let parent = object.get_prototype().map_or(Value::new_null(ctx.clone()), Object::into_value);
    let class = qjs::JSClassDef {
        class_name: c"Object".as_ptr(),
        finalizer: None,
        gc_mark: None,
        call: None,
        exotic: (&raw const WATCHER_METHODS).cast_mut(),
    };
    // SAFETY: QuickJS copies the definition, and only reads the static methods. Registering the class
    // a second time fails and changes nothing.
    let watcher: Object = unsafe {
        qjs::JS_NewClass(
            qjs::JS_GetRuntime(ctx.as_raw().as_ptr()),
            WATCHER_CLASS,
            &raw const class,
        );
        owned(
            ctx,
            qjs::JS_NewObjectProtoClass(ctx.as_raw().as_ptr(), parent.as_raw(), WATCHER_CLASS),
        )?
        .get()?
    };
    watcher.prop(MISS_HANDLER.to_string_lossy().as_ref(), Property::from(on_miss))?;
    object.set_prototype(Some(&watcher))
}

unsafe extern "C" fn look_up(
    ctx: *mut qjs::JSContext,
    _: *mut qjs::JSPropertyDescriptor,
    watcher: qjs::JSValue,
    name: qjs::JSAtom,
) -> c_int {
    // SAFETY: QuickJS passes a live context, object and atom. Each value that is made here is freed here.
    unsafe {
        let parent = qjs::JS_GetPrototype(ctx, watcher);
        let inherited = qjs::JS_HasProperty(ctx, parent, name);
        qjs::JS_FreeValue(ctx, parent);
        if inherited != 0 {
            return inherited.min(0);
        }
        let handler = qjs::JS_GetPropertyStr(ctx, watcher, MISS_HANDLER.as_ptr());
        let key = qjs::JS_AtomToValue(ctx, name);
        let result = qjs::JS_Call(ctx, handler, qjs::JS_UNDEFINED, 2, [key, watcher].as_mut_ptr());
        let threw = qjs::JS_IsException(result);
        [handler, key, result].into_iter().for_each(|value| qjs::JS_FreeValue(ctx, value));
        -c_int::from(threw)
    }
}

/// An allocator with a limit. Unlike QuickJS's own limit, it tells of a refusal even if the program
/// catches the error.
pub(super) struct Budget {
    pub bytes_left: usize,
    pub meter: Rc<Meter>,
}

/// What an allocator has seen.
#[derive(Default)]
pub(super) struct Meter {
    pub is_exceeded: Cell<bool>,
    /// The bytes of all large blocks so far, which are a measure of what built-ins have copied.
    pub large_bytes: Cell<usize>,
}

const LARGE_BLOCK: usize = 64 << 10;

/// Many calls fit between two interrupts, so the allocator itself must stop a program that copies for ever.
pub(super) const MAX_LARGE_BYTES: usize = 3 << 30;

impl Budget {
    fn within(&mut self, size: usize, allocate: impl FnOnce() -> *mut u8) -> *mut u8 {
        if size > self.bytes_left {
            self.meter.is_exceeded.set(true);
            return ptr::null_mut();
        }
        if size >= LARGE_BLOCK {
            self.meter.large_bytes.update(|bytes| bytes + size);
            if self.meter.large_bytes.get() > MAX_LARGE_BYTES {
                return ptr::null_mut();
            }
        }
        self.bytes_left -= size;
        allocate()
    }
}

// SAFETY: every call goes to `RustAllocator` unchanged, or is refused with a null pointer.
unsafe impl Allocator for Budget {
    fn alloc(&mut self, size: usize) -> *mut u8 {
        self.within(size, || RustAllocator.alloc(size))
    }

    fn calloc(&mut self, count: usize, size: usize) -> *mut u8 {
        self.within(count.saturating_mul(size), || RustAllocator.calloc(count, size))
    }

    unsafe fn dealloc(&mut self, block: *mut u8) {
        // SAFETY: the caller promises that the block came from this allocator.
        unsafe {
            self.bytes_left += Self::usable_size(block);
            RustAllocator.dealloc(block);
        }
    }

    unsafe fn realloc(&mut self, block: *mut u8, new_size: usize) -> *mut u8 {
        // SAFETY: the caller promises that the block came from this allocator.
        unsafe {
            let old_size = Self::usable_size(block);
            self.bytes_left += old_size.saturating_sub(new_size);
            self.within(new_size.saturating_sub(old_size), || {
                RustAllocator.realloc(block, new_size)
            })
        }
    }

    unsafe fn usable_size(block: *mut u8) -> usize {
        // SAFETY: the caller promises that the block came from this allocator.
        unsafe { RustAllocator::usable_size(block) }
    }
}
