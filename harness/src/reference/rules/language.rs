//! Rules of the JavaScript engine: how many promise jobs a construct takes.

use super::{Rule, Since, Since::Node, Target, Value};

rules! {
    LanguageRules in language;

    /// How many jobs does `await` of a native promise take?
    "await-native" await_native: AwaitNative {
        ThreeJobs = "3 jobs", "wraps an awaited promise in a new one, so `await` takes three jobs";
        OneJob = "1 job", "reuses an awaited native promise, so `await` takes one job";
    }
    node: ThreeJobs, Node(12) => OneJob;
    chrome: OneJob;
    case: "await-native-promise";

    /// Does `yield*` in an async generator await each value again?
    "async-yield-star" async_yield_star: AsyncYieldStar {
        AwaitsAgain = "awaits again", "awaits each value of an async `yield*` once more";
        PassesOn = "passes on", "passes each value of an async `yield*` straight on";
    }
    node: AwaitsAgain, Node(20) => PassesOn;
    chrome: PassesOn;
    case: "gen-yieldstar-async";

    /// Does an async generator await when it runs off its end?
    "async-generator-end" async_generator_end: AsyncGeneratorEnd {
        Awaits = "awaits", "awaits once more when an async generator runs off its end";
        AtOnce = "at once", "finishes at once when an async generator runs off its end";
    }
    node: Awaits, Node(12) => AtOnce;
    chrome: AtOnce;
    case: "gen-return-value";

    /// Is a synchronous iterator closed when async iteration meets a rejected promise in it?
    "sync-iterator-close" sync_iterator_close: SyncIteratorClose {
        LeavesOpen = "leaves open", "leaves a synchronous iterator open when a promise from it rejects";
        Closes = "closes", "closes a synchronous iterator when a promise from it rejects";
    }
    node: LeavesOpen, Node(24) => Closes;
    chrome: Closes;
    case: "forawait-sync-reject";

    /// When does the promise of `events.once` settle?
    "events-once" events_once: EventsOnce {
        AtOnce = "at once", "settles the promise of `events.once` as the event is emitted";
        ThroughAnother = "through another", "settles the promise of `events.once` through a second promise, some jobs later";
    }
    node: AtOnce, Node(14) => ThroughAnother;
    chrome: ThroughAnother;
    case: "events-once-jobs";
}
