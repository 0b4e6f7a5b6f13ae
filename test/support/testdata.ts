import { readFileSync } from 'node:fs';
import { fileURLToPath } from 'node:url';

export const testdataPath = (path) => fileURLToPath(new URL(`../../testdata/${path}`, import.meta.url));
export const readTestdata = (path) => readFileSync(testdataPath(path), 'utf8');
