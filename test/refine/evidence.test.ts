import { symlinkSync } from 'node:fs';
import { expect, test } from 'vitest';
import { checkEvidence } from '../../mcp-server/src/refine/evidence.ts';
import { Folder } from '../support/scratch.ts';

const folder = new Folder().write({
  'README.md': '\uFEFF# Tool\r\n\r\nInstall it with\r\n  npm install tool.\r\n\r\nSay "hi".\r\n\r\nBye\r\n',
  'my notes/a b.md': 'spaced\n',
  'api.md': 'It’s a `TypeError`, **always**.\n',
  'sum.js': 'a * b\n',
  'usage.md': 'tool notes.txt\ntool --quiet in.csv\nError at main.c:12\n',
  Makefile: 'all:\n',
});
symlinkSync(new Folder().write({ 'secret.md': 'x' }).path('secret.md'), folder.path('link.md'));

test.each([
  'README.md:3 "Install it with npm install tool"',
  '`README.md:4` says `npm install tool`',
  'README.md:3-4 “Install … tool”',
  'README.md:6 "Say \\"hi\\""',
  'see my notes/a b.md:1 "spaced" and Makefile:1',
  'api.md:1 "It\'s a TypeError, always"',
  'api.md:1 "a `TypeError`, **always**"',
  'usage.md:1 "tool notes.txt" and usage.md:2 "tool --quiet in.csv"',
  'usage.md:3 `Error at main.c:12`',
  'localhost:3000 says "ready"',
  'README.md no longer has the word "beta"',
  'At 12:30, http://localhost:3000 and example.com:8080 answered; Node.js runs it at 16:9.',
])('true evidence passes: %s', (evidence) => {
  expect(checkEvidence(folder.root, folder.root, evidence)).toEqual([]);
});

test.each([
  ['src/none.ts:3 does it', /does not exist/],
  ['usage.md:1 "tool notes.txt", and none.md:2 too', /none.md does not exist/],
  ['README.md:900', /has 8 lines/],
  ['Makefile:2', /has 1 line/],
  ['README.md:1 "Bye"', /at line 8 of README.md/],
  ['README.md says "pip install tool"', /not in README.md/],
  ['README.md:4 "npm install too"', /not in README.md/],
  ['In README.md, under the install heading, it now tells people "pip install tool"', /does not hold/],
  ['sum.js:1 "a b"', /Line 1 reads: "a \* b"/],
  ['api.md:1 "a RangeError"', /not in api.md/],
  ['link.md:1', /outside/],
  ['README.md:1 "Tool … Bye … Install"', /not in README.md/],
  ['README.md:1 "..."', /too short/],
  ['README.md:1 "  "', /too short/],
  ['Dockerfile:3 "FROM node"', /does not exist/],
  ['bin/run:3 "exec node"', /does not exist/],
])('false evidence is caught: %s', (evidence, problem) => {
  expect(checkEvidence(folder.root, folder.root, evidence).join()).toMatch(problem);
});
