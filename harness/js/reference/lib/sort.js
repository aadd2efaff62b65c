// Refuses a sort in which the algorithm can show, since V8 changes its own from version to version.
'use strict';

// In a longer array, only neighbours are compared again.
const CHECKED_IN_FULL = 32;
const LONGEST_ALWAYS_STABLE = 10;

const byText = (a, b) => (`${a}` > `${b}`) - (`${a}` < `${b}`);
const signOf = (order) => (order > 0) - (order < 0);

function checkOrder(items, compare) {
  const reach = items.length > CHECKED_IN_FULL ? 1 : items.length;
  items.forEach((first, at) => {
    for (const second of items.slice(at + 1, at + 1 + reach).filter((other) => !Object.is(first, other))) {
      const order = signOf(compare(first, second));
      if (order > 0 || signOf(compare(second, first)) !== -order) host.unsupported('sorting with an inconsistent comparator');
      if (order === 0 && items.length > LONGEST_ALWAYS_STABLE) host.declineInGap('ties in an unstable sort');
    }
  });
}

exports.sort = (native, items, [compare]) => {
  host.scan(items, 20);
  const sorted = native.call(items, compare);
  const mayHaveTies = Array.isArray(sorted) && sorted.length > LONGEST_ALWAYS_STABLE && host.says('ties in an unstable sort');
  if (!compare && !mayHaveTies) return sorted;
  const defined = Array.from(sorted).filter((item) => item !== undefined);
  checkOrder(defined, compare ?? byText);
  // How often the comparator is called differs between the two variants, so that an output which shows it is noticed.
  if (compare && defined.length > 1 && host.variant() === 1) native.call(defined.reverse(), compare);
  return sorted;
};
