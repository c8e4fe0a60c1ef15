// The validators of understand, on one honest note and on single changes to it.

import { expect, test } from 'vitest';
import { understand } from '../../mcp-server/src/learn/modes/understand/mode.ts';
import { readEntries } from '../../mcp-server/src/learn/queue/store/run-state.ts';
import { cutLines } from '../../mcp-server/src/learn/queue/text/cut.ts';
import { openWork } from '../../mcp-server/src/learn/queue/work/item.ts';
import { findRun } from '../../mcp-server/src/learn/runners/runs.ts';
import { findProject } from '../../mcp-server/src/platform/project.ts';
import { call } from '../support/product.ts';
import { makeRepo } from '../support/scratch.ts';

const SOURCE = `import logging
from collections import deque

MAX_WAITING = 100


class JobQueue:
    def __init__(self):
        self._waiting = deque()

    def push(self, job):
        # TODO: let the caller choose the limit
        if len(self._waiting) >= MAX_WAITING:
            logging.warning("dropped %s", job)
            return False
        self._waiting.append(job)
        return True


def drain(queue, handle):
    while queue._waiting:
        handle(queue._waiting.popleft())
`;

const BODY = `# app/jobs.py

## Purpose
Holds jobs in arrival order, and sheds load when too many wait.

## Exports and entry points
\`JobQueue.push(job)\` answers whether the job was kept. \`drain(queue, handle)\` empties a queue. \`MAX_WAITING\` is the limit.

## Control flow
A full queue logs a warning and drops the new job (lines 13-15). FLOW

## State and data
Each queue keeps a \`deque\` in memory.

## Dependencies
The standard library alone. \`start_worker()\` in \`app/main.py\` is its caller.

## Side effects
One log record for each dropped job.

## Tests
None.

## Risks
A job whose handler raises is lost. RISK

## Unknowns
None.

## Remaking or changing it
Keep the drop on the new job, since callers retry when they are told so.
`;

const repo = makeRepo({ 'app/jobs.py': SOURCE, 'app/main.py': 'def start_worker():\n    pass\n' });
await call(repo.root, 'lockManifest', { scope: ['app/jobs.py'] });
const run = findRun(findProject(repo.root));
const manifest = readEntries(run);
const work = openWork({ run, manifest, signal: new AbortController().signal }, manifest.byPath('app/jobs.py'));

async function kindsWith(change: (note: string) => string) {
  const note = change(`---\nsource_path: app/jobs.py\nsource_hash: ${work.entry.hash}\n---\n${BODY}`);
  repo.write({ [work.entry.targets[0]]: note.replace(/ (FLOW|RISK)$/gm, '') });
  return [...new Set((await understand.validate(work, 'submit')).map(({ kind }) => kind))];
}

const inFlow = (sentence: string) => (note: string) => note.replace('FLOW', sentence);
const inRisks = (sentence: string) => (note: string) => note.replace('RISK', sentence);

test.each([
  ['as it is', (note) => note],
  ['saved with a BOM and CRLF', (note) => `\ufeff${note.replace(/ (FLOW|RISK)$/gm, '').replaceAll('\n', '\r\n')}`],
  [
    'with its own words for headings',
    (note) => note.replace('## Purpose', '## Overview').replace('## Risks', '### Pitfalls'),
  ],
  ["that reports the source's TODO", inFlow('A TODO on line 12 asks for a limit that callers choose.')],
  ['with a standard exception', inFlow('An empty queue would raise `IndexError`.')],
  ['with another function of an imported library', inFlow('`logging.basicConfig()` decides where that goes.')],
  ["with a library's type among the risks", inRisks('A `NullHandler` hides the warning.')],
  ['with a library that a change would need', inRisks('Surviving a crash takes `sqlite3.connect`.')],
  ['with a system constant', inFlow('It uses a wrapper that passes `MADV_SEQUENTIAL` and `O_NONBLOCK`.')],
  ['with a condition over two clauses', inFlow('If you add a retry and it calls `requeue()`, order is lost.')],
  ['that denies a call in a later clause', inFlow('It logs and never calls `retry_later()`.')],
  ['that denies a function', inFlow('There is no `peek_next()`.')],
])('a note %s passes', async (_, change) => {
  expect(await kindsWith(change)).toEqual([]);
});

test.each([
  ['unknown_identifier', inFlow('Then `retry_later()` takes it.')],
  ['unknown_identifier', inFlow('Then `JobQueue.requeue` takes it.')],
  ['unknown_identifier', inFlow('`RetryPolicy` decides what follows.')],
  ['unknown_identifier', inFlow('Then retry_later() takes it.')],
  ['unknown_identifier', inRisks('`retry_later` may loop.')],
  ['unknown_identifier', inRisks('It uses `RetryPolicy`, which may loop.')],
  ['unknown_identifier', inRisks('`JobQueue.requeue` may loop.')],
  ['unknown_identifier', inFlow('It has no lock and calls `retry_later()`.')],
  ['unknown_identifier', inFlow('The limit is `MAX_RETRIES`.')],
  ['unknown_path', inFlow('The rest is in `app/retry.py`.')],
  ['unknown_line', inFlow('See line 90.')],
  ['unknown_line', inFlow('See `app/main.py:9`.')],
  ['broken_link', inFlow('See [the guide](guide.md).')],
  ['missing_export', (note) => note.replace('`drain(queue, handle)`', 'A function')],
  ['missing_section', (note) => note.replace('## Side effects\n', '')],
  ['header', (note) => note.replace(/source_hash: ./, 'source_hash: ')],
  ['header', (note) => note.replace('source_path: app/jobs.py', 'source_path: app-jobs')],
  ['hollow', (note) => note.replace(/Holds jobs.*/, 'Jobs.')],
  ['placeholder', (note) => note.replace('## Tests\nNone.', '## Tests\nTODO')],
  ['truncated', (note) => note.replace(/ they are told so\.\n$/, '')],
  ['truncated', (note) => `${note}\n\`\`\`python\nqueue =`],
  ['prose', inFlow('It is worth noting that the order holds.')],
  ['prose', inFlow('Let me explain the order.')],
])('%s is found (%#)', async (kind, change) => {
  expect(await kindsWith(change)).toEqual([kind]);
});

test('the master is told the names that code let through unverified', async () => {
  await kindsWith((note) => inFlow('There is no `peek_next()`.')(inRisks('A `NullHandler` hides the warning.')(note)));
  expect(await understand.reviewBrief(work)).toContain('nowhere in the project: `peek_next()`, `NullHandler`.');
  await kindsWith((note) => note);
  expect(await understand.reviewBrief(work)).toBe('');
});

test('chunks cover every line, and are cut at the best boundary that fits', () => {
  const text = `${'123456789\n'.repeat(5)}\n${'123456789\n'.repeat(4)}${'x'.repeat(99)}\n`;
  expect(cutLines(text, 40, [[3]]).map(({ startLine, endLine }) => `${startLine}-${endLine}`)).toEqual([
    '1-2',
    '3-6',
    '7-10',
    '11-11',
  ]);
});
