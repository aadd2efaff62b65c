// An element's `classList` and `dataset`, which are views of its attributes.
'use strict';

exports.classListOf = (element) => {
  const classes = () => element.className.split(/\s+/).filter(Boolean);
  const contains = (name) => classes().includes(name);
  const update = (names) => {
    if (names.length > 0 || element.hasAttribute('class')) element.className = [...new Set(names)].join(' ');
  };
  const add = (...names) => update([...classes(), ...names]);
  const remove = (...names) => update(classes().filter((name) => !names.includes(name)));
  const toggle = (name, wanted = !contains(name)) => {
    if (wanted !== contains(name)) (wanted ? add : remove)(name);
    return wanted;
  };
  return host.guard({ add, contains, remove, toggle }, 'classList');
};

const dataAttribute = (key) => `data-${String(key).replace(/[A-Z]/g, '-$&')}`;

exports.datasetOf = (element) =>
  new Proxy({}, {
    get: (_, key) => element.getAttribute(dataAttribute(key)) ?? undefined,
    set(_, key, value) {
      element.setAttribute(dataAttribute(key), value);
      return true;
    },
    ...Object.fromEntries(['has', 'ownKeys', 'deleteProperty'].map((trap) => [trap, () => host.unsupported('listing a dataset')])),
  });
