//! Rules of the JavaScript engine: how many promise jobs a construct takes.

use super::{Rule, Since, Target, Value, node};

rules! {
    LanguageRules in language;

    /// How many jobs does `await` of a native promise take?
    "await-native" await_native: AwaitNative {
        ThreeJobs = "3 jobs", "wraps an awaited promise in a new one, so `await` takes three jobs";
        OneJob = "1 job", "reuses an awaited native promise, so `await` takes one job";
    }
    node: ThreeJobs, node(12, 0) => OneJob;
    chrome: OneJob;
    case: "await-native-promise";

    /// Does `yield*` in an async generator await each value again?
    "async-yield-star" async_yield_star: AsyncYieldStar {
        AwaitsAgain = "awaits again", "awaits each value of an async `yield*` once more";
        PassesOn = "passes on", "passes each value of an async `yield*` straight on";
    }
    node: AwaitsAgain, node(19, 2) => PassesOn;
    chrome: PassesOn;
    case: "gen-yieldstar-async";

    /// Does an async generator await when it runs off its end?
    "async-generator-end" async_generator_end: AsyncGeneratorEnd {
        Awaits = "awaits", "awaits once more when an async generator runs off its end";
        AtOnce = "at once", "finishes at once when an async generator runs off its end";
    }
    node: Awaits, node(12, 0) => AtOnce;
    chrome: AtOnce;
    case: "gen-return-value";

    /// Is a synchronous iterator closed when async iteration meets a rejected promise in it?
    "sync-iterator-close" sync_iterator_close: SyncIteratorClose {
        LeavesOpen = "leaves open", "leaves a synchronous iterator open when a promise from it rejects";
        Closes = "closes", "closes a synchronous iterator when a promise from it rejects";
    }
    node: LeavesOpen, node(23, 0) => Closes;
    chrome: Closes;
    case: "forawait-sync-reject";

    /// Does `return()` await its value when `yield*` is at an iterator that has no `return`?
    "yield-star-missing-return" yield_star_missing_return: YieldStarMissingReturn {
        AtOnce = "no", "returns at once from a `yield*` whose iterator has no `return`";
        Awaits = "yes", "awaits once more when it returns from a `yield*` whose iterator has no `return`";
    }
    node: AtOnce, node(12, 0) => Awaits;
    chrome: Awaits;
    case: "gen-yieldstar-no-return";

    /// What does `return()` of a rejected promise do to the iterator of a `yield*`?
    "yield-star-rejected-return" yield_star_rejected_return: YieldStarRejectedReturn {
        Throws = "calls `throw`", "throws a rejected `return()` into the iterator of a `yield*`";
        Resumes = "calls `next`", "takes a rejected `return()` for a `next()` of the iterator of a `yield*`";
    }
    node: Throws, node(22, 0) => Resumes;
    chrome: Resumes;
    case: "gen-yieldstar-rejected-return";
}
