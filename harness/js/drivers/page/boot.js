// Runs the modules of this folder in a page or a worker, leaving no global behind.
/* exported boot */
'use strict';

function boot(modules, entry, settings) {
  const loaded = new Map();

  function load(path) {
    const name = path.slice(path.lastIndexOf('/') + 1);
    if (!loaded.has(name)) {
      const module = {};
      modules[name](module, load);
      loaded.set(name, module.exports);
    }
    return loaded.get(name);
  }

  /** The source of a script that starts another entry module, for a worker. */
  function bundle(otherEntry) {
    const sources = Object.entries(modules).map(([name, code]) => `'${name}': ${code}`);
    return `'use strict'; (${boot})({${sources}}, '${otherEntry}', ${JSON.stringify(settings)});`;
  }

  load(entry).start(settings, bundle);
}
