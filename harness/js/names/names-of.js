// Evaluates to a function that lists an object's names, own or inherited short of the language's.
(function (object) {
  'use strict';
  const names = [];
  const ends = [null, Object.prototype, Function.prototype];
  for (let owner = object; !ends.includes(owner); owner = Object.getPrototypeOf(owner)) {
    names.push(...Object.getOwnPropertyNames(owner));
  }
  return names;
});
