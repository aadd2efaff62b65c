import js from '@eslint/js';
import globals from 'globals';

/** Gives the files that match their kind of source and their globals. */
const environment = (files, sourceType, names) => ({
  files,
  languageOptions: { sourceType, globals: names },
});
const both = { ...globals.node, ...globals.browser };

export default [
  { ignores: ['target/'] },
  // These are inputs to the engine, and odd on purpose.
  { ignores: ['harness/tests/reference/programs/language/'] },
  // A suite as an earlier release wrote it.
  { ignores: ['harness/tests/commands/format-1/'] },
  js.configs.recommended,
  { rules: { eqeqeq: ['error', 'smart'], 'no-var': 'error', 'prefer-const': 'error' } },

  environment(['harness/js/format/**'], 'commonjs', {}),
  environment(['harness/js/reference/**'], 'commonjs', {
    host: 'readonly',
    process: 'readonly',
    DOMException: 'readonly',
  }),
  environment(['harness/js/drivers/{*.js,node/**/*.js}', 'docs/**/*.js'], 'commonjs', globals.node),
  environment(['harness/js/drivers/node/**/*.mjs'], 'module', globals.node),
  environment(['harness/js/drivers/page/*'], 'commonjs', { ...globals.browser, ...globals.worker }),
  environment(['harness/js/drivers/page/boot.js'], 'script', {}),
  environment(['harness/js/program/*'], 'script', globals.browser),
  environment(['harness/js/report/**'], 'module', globals.browser),
  environment(['harness/js/names/**', 'harness/{benches,tests}/**/*.js'], 'commonjs', both),
  environment(['harness/tests/reference/programs/io/*'], 'commonjs', {
    overHttp: 'readonly',
    overTcp: 'readonly',
    probe: 'readonly',
    showData: 'readonly',
    watch: 'readonly',
  }),
  environment(['harness/tests/**/*.mjs'], 'module', both),
  environment(['harness/js/force/**'], 'script', both),
];
