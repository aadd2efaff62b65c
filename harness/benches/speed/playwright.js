// The peer for Chrome: `node playwright.js CHROME FILE…` prints each file's output, as JSON.
//
// It reuses one page per core, which is Playwright at its fastest, and knows that a program is
// done when each line that its source can print has come.
'use strict';

const { readFileSync } = require('fs');
const { availableParallelism } = require('os');
const { chromium } = require('playwright-core');

const [executablePath, ...files] = process.argv.slice(2);

async function run(page, code) {
  const expected = code.split('console.log(').length - 1;
  const lines = [];
  const printed = new Promise((resolve) => {
    page.on('console', (message) => lines.push(message.text()) === expected && resolve());
  });
  const html = `<!doctype html><body><script>${code}</script></body>`;
  await Promise.all([page.goto(`data:text/html,${encodeURIComponent(html)}`), printed]);
  page.removeAllListeners('console');
  return lines.join('\n');
}

async function main() {
  const browser = await chromium.launch({ executablePath });
  const queue = files.entries();
  const outputs = [];
  async function work() {
    const page = await browser.newPage();
    for (const [index, file] of queue) outputs[index] = await run(page, readFileSync(file, 'utf8'));
  }
  await Promise.all(Array.from({ length: availableParallelism() }, work));
  await browser.close();
  console.log(JSON.stringify(outputs));
}

main();
