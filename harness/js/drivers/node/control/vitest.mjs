// A reporter for vitest that hands each result to `runners.js`.

const report = globalThis[Symbol.for('loopdiff.report')];

/**
 * @param {any} task A file, a suite or a test.
 * @param {string[]} titles Its own, after those of its suites.
 * @param {string} file
 */
function visit(task, titles, file) {
  const { state, errors = [] } = task.result ?? {};
  // A suite has errors of its own when a hook throws or its file does not load.
  if (task.tasks ? errors.length > 0 : state === 'pass' || state === 'fail') {
    report(titles.length > 0 ? titles : [task.name], file, state === 'pass', errors[0]);
  }
  for (const child of task.tasks ?? []) visit(child, [...titles, child.name], file);
}

export default class Reporter {
  #hasReported = false;

  /** Called up to vitest 3. */
  onFinished(files = []) {
    if (!this.#hasReported) files.forEach((file) => visit(file, [], file.filepath));
    this.#hasReported = true;
  }

  /** Called from vitest 3 on. */
  onTestRunEnd(modules) {
    this.onFinished(modules.map((module) => module.task));
  }
}
