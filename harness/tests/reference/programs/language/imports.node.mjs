#!/usr/bin/env node
console.log(typeof once, typeof EventEmitter, path.sep);
import EventEmitter, { once } from 'events';
import * as path from 'path';
export const exported = 1;
export { exported as renamed };
export default async function* () {}
(() => console.log(typeof require, this, import.meta.url.endsWith('/case.mjs')))();
