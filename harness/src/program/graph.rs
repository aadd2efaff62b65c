//! The files that an entry loads, found as one kind of runtime finds them.

use super::source::{Source, declared_kind};
use super::survey::Via;
use super::{SourceKind, is_typescript};
use oxc_resolver::{ResolveError, ResolveOptions, Resolver, TsconfigDiscovery};
use std::collections::{BTreeMap, HashMap};
use std::path::{Path, PathBuf};
use std::sync::{Arc, LazyLock, Mutex, OnceLock};

/// Whose rules turn a specifier into a file.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Resolution {
    /// A Node that can `require` an ES module, and so takes the `module-sync` condition.
    Node,
    /// A Node that reads `exports`, and cannot.
    NodeWithoutModuleSync,
    /// A Node that ignores `exports`.
    NodeWithoutExports,
    /// A bundler for the browser.
    Browser,
}

/// What a specifier leads to.
#[derive(Clone, Debug, PartialEq)]
pub enum Target {
    /// The module of this index.
    Module(usize),
    /// One of Node's own modules, or a URL: what the runtime finds by itself.
    BuiltIn,
    /// Nothing, as a package's `browser` field can say.
    Empty,
    /// It cannot be resolved.
    Missing(Arc<ResolveError>),
}

/// One file, and where its requests lead.
#[derive(Debug)]
pub struct Module {
    /// The file.
    pub source: Arc<Source>,
    /// The target of each of its requests.
    pub targets: BTreeMap<(Via, String), Target>,
}

/// An entry and all that it may load by name. The entry comes first.
#[derive(Debug)]
pub struct Graph {
    /// The modules.
    pub modules: Vec<Module>,
}

/// The values of a function that costs I/O, kept for the life of the process. Every case and every
/// runtime then sees one snapshot of the files, and a package is read once.
struct Once<K, V>(LazyLock<Mutex<HashMap<K, Slot<V>>>>);

type Slot<V> = Arc<OnceLock<Arc<V>>>;

impl<K: std::hash::Hash + Eq, V> Once<K, V> {
    const fn new() -> Self {
        Self(LazyLock::new(Mutex::default))
    }

    fn get(&self, key: K, make: impl FnOnce() -> V) -> Arc<V> {
        let slot = Arc::clone(self.0.lock().expect("no panic holds it").entry(key).or_default());
        Arc::clone(slot.get_or_init(|| Arc::new(make())))
    }
}

fn read(path: &Path) -> Arc<Source> {
    static SOURCES: Once<PathBuf, Source> = Once::new();
    SOURCES
        .get(path.into(), || Source::read(path, declared_kind(path).unwrap_or(SourceKind::Script)))
}

fn resolver(resolution: Resolution, via: Via, from_typescript: bool) -> Arc<Resolver> {
    static SHARED: LazyLock<Resolver> = LazyLock::new(Resolver::default);
    static RESOLVERS: Once<(Resolution, bool, bool), Resolver> = Once::new();
    let key = (resolution, via == Via::Import, from_typescript);
    RESOLVERS.get(key, || SHARED.clone_with_options(options(resolution, via, from_typescript)))
}

fn options(resolution: Resolution, via: Via, from_typescript: bool) -> ResolveOptions {
    let texts = |words: &[&str]| words.iter().map(ToString::to_string).collect::<Vec<_>>();
    let way = if via == Via::Import { "import" } else { "require" };
    let mut options = ResolveOptions {
        condition_names: texts(&[way, "node", "node-addons"]),
        extensions: texts(&[".js", ".json", ".node", ".ts"]),
        fully_specified: via == Via::Import && !from_typescript,
        builtin_modules: true,
        node_path: false,
        ..ResolveOptions::default()
    };
    match resolution {
        Resolution::Node => options.condition_names.push("module-sync".into()),
        Resolution::NodeWithoutModuleSync => {}
        Resolution::NodeWithoutExports => {
            (options.exports_fields, options.imports_fields) = Default::default()
        }
        Resolution::Browser => {
            options.condition_names = texts(&[way, "browser"]);
            options.main_fields = texts(&["browser", "main"]);
            options.alias_fields = vec![texts(&["browser"])];
            (options.fully_specified, options.builtin_modules) = (false, false);
        }
    }
    if from_typescript {
        options.extensions.rotate_right(1);
        options.tsconfig = Some(TsconfigDiscovery::Auto);
        // TypeScript names a file by what it compiles to.
        let aliases = [[".ts", ".js"], [".mts", ".mjs"], [".cts", ".cjs"]];
        options.extension_alias = aliases.map(|pair| (pair[1].into(), texts(&pair))).into();
    }
    options
}

fn resolve(
    from: &Source,
    via: Via,
    specifier: &str,
    resolution: Resolution,
) -> Result<PathBuf, Target> {
    let resolver = resolver(resolution, via, is_typescript(&from.path));
    let found = match is_typescript(&from.path) {
        true => resolver.resolve_file(&from.path, specifier),
        false => resolver.resolve(from.path.parent().unwrap_or(&from.path), specifier),
    };
    found.map(oxc_resolver::Resolution::into_path_buf).map_err(|error| match error {
        ResolveError::Ignored(_) => Target::Empty,
        _ if is_built_in(specifier) || is_url(specifier) => Target::BuiltIn,
        error => Target::Missing(Arc::new(error)),
    })
}

pub(super) fn is_url(specifier: &str) -> bool {
    ["data:", "blob:", "http:", "https:"].iter().any(|scheme| specifier.starts_with(scheme))
}

/// Whether some Node has a module of this name.
pub fn is_built_in(specifier: &str) -> bool {
    specifier.starts_with("node:") || nodejs_built_in_modules::is_nodejs_builtin_module(specifier)
}

impl Graph {
    pub(super) fn of(entry: &Arc<Source>, resolution: Resolution) -> Self {
        let mut indices = HashMap::from([(entry.path.clone(), 0)]);
        let (mut modules, mut wave) = (Vec::new(), vec![Arc::clone(entry)]);
        while !wave.is_empty() {
            let mut found = Vec::new();
            for source in wave {
                let targets = source.survey.requests.iter().map(|request| {
                    let path = resolve(&source, request.via, &request.specifier, resolution);
                    let target = path.map(|path| {
                        let next = indices.len();
                        Target::Module(*indices.entry(path).or_insert_with_key(|path| {
                            found.push(path.clone());
                            next
                        }))
                    });
                    ((request.via, request.specifier.clone()), target.unwrap_or_else(|other| other))
                });
                modules.push(Module { targets: targets.collect(), source });
            }
            wave = found.iter().map(|path| read(path)).collect();
        }
        Self { modules }
    }
}

impl Module {
    /// Where a request leads, if the source has it written out.
    pub fn target(&self, via: Via, specifier: &str) -> Option<&Target> {
        self.targets.get(&(via, specifier.to_owned()))
    }
}
