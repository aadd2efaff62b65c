// What the linker needs of a page.
/* exported pageHost */
'use strict';

const pageHost = {
  global: globalThis,
  other(specifier) {
    if (/^(data|blob|https?):/.test(specifier)) throw new URL(specifier);
    throw Object.assign(new Error(`Cannot find module '${specifier}'`), { code: 'MODULE_NOT_FOUND' });
  },
  body(module) {
    if (!module.body) throw new Error(`Cannot find module '${module.path}' as JavaScript that parses`);
    return module.body;
  },
  beforeRequireOfModule() {},
  // The browser loads an empty module first, so that the program's comes when a real one would.
  later: (load) =>
    import('data:text/javascript,').then(() => {
      try {
        return load();
      } catch (error) {
        // `other` leaves a URL to the browser.
        if (error instanceof URL) return import(error.href);
        throw error;
      }
    }),
  meta: ({ path }) => ({ url: new URL(path.replace('/case/', ''), document.baseURI).href }),
};
