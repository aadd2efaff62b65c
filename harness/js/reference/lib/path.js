// Node's `path` module, for POSIX paths.
'use strict';

function checked(path) {
  if (typeof path !== 'string') throw require('./errors.js').invalidArgType('path', 'string', path);
  return path;
}

const isAbsolute = (path) => checked(path).startsWith('/');
const withoutFinalSlashes = (path) => path.replace(/(?<=.)\/+$/, '');

function normalize(path) {
  const root = isAbsolute(path) ? '/' : '';
  const kept = [];
  for (const part of path.split('/')) {
    if (part === '..' && kept.length > 0 && kept[kept.length - 1] !== '..') kept.pop();
    else if (part !== '' && part !== '.' && !(part === '..' && root)) kept.push(part);
  }
  const normal = root + kept.join('/') || '.';
  return path.endsWith('/') && normal !== '/' ? `${normal}/` : normal;
}

const join = (...parts) => normalize(parts.filter(checked).join('/'));

function resolve(...parts) {
  const joined = parts.reduce((base, part) => (isAbsolute(part) ? part : `${base}/${part}`), process.cwd());
  if (joined.endsWith('/')) host.declineInGap('resolving a path that ends in a slash');
  return withoutFinalSlashes(normalize(joined));
}

function basename(path, suffix = '') {
  const name = withoutFinalSlashes(checked(path)).split('/').pop();
  if (name === suffix && name !== '') host.unsupported('path.basename of nothing but its suffix');
  return name.endsWith(suffix) ? name.slice(0, name.length - suffix.length) : name;
}

function dirname(path) {
  if (path.startsWith('//')) host.unsupported('path.dirname after two slashes');
  const end = withoutFinalSlashes(checked(path)).lastIndexOf('/');
  return end < 0 ? '.' : path.slice(0, Math.max(end, 1));
}

function extname(path) {
  const name = basename(path);
  return name.lastIndexOf('.') > 0 && name !== '..' ? name.slice(name.lastIndexOf('.')) : '';
}

module.exports = host.guard(
  { basename, delimiter: ':', dirname, extname, isAbsolute, join, normalize, resolve, sep: '/' },
  'require:path',
);
