// What differs between major versions in a text, a value or a cost. Whatever changes an order or an
// ending is a named rule instead, and only this file and those that word errors know the version.
'use strict';

const major = host.isNode ? host.major : Infinity;

const V8 = '6.8 7.0 7.8 7.9 8.4 8.6 9.4 9.6 10.2 10.8 11.3 11.8 12.4 12.9 13.6 14.1 14.6'.split(' ');

module.exports = {
  /** Only the majors are sure. The rest differs between the two variants, so that an output which shows it is noticed. */
  versions: () => ({ node: `${major}.${host.variant() * 99}.${host.variant()}`, v8: `${V8[major - 10]}.${host.variant()}` }),
  /** The Node whose console a runtime formats like. */
  consoleMajor: host.isNode ? major : 20,
  countsHiddenBytes: major >= 11,
  showsSeconds: major >= 13,
  namesZoneByBuild: major < 12,
  listsSuper: major < 11,
  listsRequireStack: major >= 12,
  hasNumericErrno: major >= 13,
  closedTimerHasRef: major !== 11,
  setHeaderChains: major >= 14,
  buffersBeforeSocket: major >= 12,
  announcesKeepAlive: major === 12 || major >= 14,
  /** Without it, a write that Nagle's algorithm may hold back is unsupported. */
  httpHasNoDelay: major >= 18,
  /** The most milliseconds that the first use of each takes. */
  firstUse: { promises: major < 18 ? 1 : 4, bind: major < 26 ? 5 : 25, connect: major < 16 ? 3 : 7 },
};
