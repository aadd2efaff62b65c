title: A script cannot use module syntax
about: A script is always CommonJS on Node, as it is in a package whose type is commonjs.
syntax-error: true
code: |
  export const answer = 42;
  console.log('ran as a module');
