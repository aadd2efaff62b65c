// Refuses a sort in which the algorithm can show, since V8 changes its own from version to version.
'use strict';

// A call of anything but `Math`, an assignment or a template.
const MAY_HAVE_EFFECTS = /(?<!\b(?:if|return|Math\.\w+))(?<=[\w$)\]])\s*\(|[^=!<>]=[^=>]|\+\+|--|`|\[native code\]/;
// In a longer array, only neighbours are compared again.
const CHECKED_IN_FULL = 32;
const LONGEST_STABLE_ON_NODE_10 = 10;

const byText = (a, b) => (`${a}` > `${b}`) - (`${a}` < `${b}`);

function checkComparator(compare) {
  const afterName = Function.prototype.toString.call(compare).replace(/^[\w$\s]*(?=\()/, '');
  if (MAY_HAVE_EFFECTS.test(afterName)) host.unsupported('sorting with a comparator that may have effects');
}

function checkOrder(items, compare, isStable) {
  const reach = items.length > CHECKED_IN_FULL ? 1 : items.length;
  items.forEach((first, at) => {
    for (const second of items.slice(at + 1, at + 1 + reach).filter((other) => !Object.is(first, other))) {
      const order = Math.sign(compare(first, second)) || 0;
      if (order > 0 || (Math.sign(compare(second, first)) || 0) !== -order) host.unsupported('sorting with an inconsistent comparator');
      if (order === 0 && !isStable) host.unsupported('ties in an unstable sort');
    }
  });
}

for (const owner of [Array.prototype, Object.getPrototypeOf(Uint8Array.prototype)]) {
  for (const name of ['sort', 'toSorted'].filter((key) => key in owner)) {
    const native = owner[name];
    owner[name] = function sort(compare) {
      if (typeof compare === 'function') checkComparator(compare);
      const sorted = native.call(this, compare);
      const isStable = host.major !== 10 || sorted.length <= LONGEST_STABLE_ON_NODE_10;
      if (compare || (!isStable && owner === Array.prototype)) {
        checkOrder(Array.from(sorted).filter((item) => item !== undefined), compare ?? byText, isStable);
      }
      return sorted;
    };
  }
}
