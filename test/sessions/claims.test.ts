import { expect, test } from 'vitest';
import { findStatements } from '../../mcp-server/src/evidence/sessions/claims.ts';
import { Folder } from '../support/scratch.ts';
import { recordedProject } from './support.ts';

test.each([
  ['All tests pass.', 'tests all'],
  ['**All 1,204 tests are now passing** and lint is clean.', 'tests all, lint'],
  ['Build, tests, and lint all pass.', 'tests all, build, lint'],
  ['- Tests: ✅ 12 passing\n- Typecheck: clean', 'tests unstated, types'],
  ['| Lint | ✅ |', 'lint'],
  ['The full test suite is green. No type errors.', 'tests all, types'],
  ['The three new tests pass.', 'tests some'],
  ['All tests pass in the parser package.', 'tests some'],
  ['All checks pass (lint, typecheck).', 'types, lint'],
  ['It compiles cleanly.', 'build'],
  ['The tests should pass now.', ''],
  ['Run it to make sure the tests pass.', ''],
  ["I couldn't confirm that the tests pass.", ''],
  ['Not all tests pass.', ''],
  ['The tests do not pass.', ''],
  ['Do all tests pass?', ''],
  ['Once the build passes, merge it.', ''],
  ['The tests pass the folder directly.', ''],
  ['It prints "All tests pass".\n```\nAll tests passed\n```\n> tests pass', ''],
  ['- [ ] Tests pass', ''],
])('%j claims %j', (reply, expected) => {
  const found = findStatements(reply).map(({ kind, scope }) => (kind === 'tests' ? `${kind} ${scope}` : kind));
  expect(found.join(', ')).toBe(expected);
});

const PASS = ' 12 pass\n 0 fail';
const FAIL = '(fail) cart > totals\n 3 pass\n 9 fail';
const ALL = 'All tests pass.';
const edit = (s, name = 'src/a.js', line = 'run(2);') => s.wrote(name, `run(1);\n${line}\n`, 'run(1);\n');

test.each([
  ['backed', 'a passing run', ALL, (s) => edit(s).ran('npm test', PASS)],
  ['backed', 'a failure that was mended', ALL, (s) => edit(s.ran('npm test', FAIL, 1)).ran('npm test | tail', PASS)],
  [
    'backed',
    'edits to a document and a comment',
    ALL,
    (s) => edit(edit(s.ran('pytest', '3 passed in 1s'), 'a.md'), 'a.js', '// why'),
  ],
  ['backed', 'a run in a commit hook', ALL, (s) => edit(s).ran('git commit -m "fix tests"', `$ bun test\n${PASS}`)],
  [
    'backed',
    "a subagent's run",
    ALL,
    (s) => {
      edit(s).agent().ran('npm test', PASS).end();
      s.wait(60);
    },
  ],
  [
    'backed',
    'a part, claimed as a part',
    'The new tests pass.',
    (s) => s.ran('pytest tests/test_a.py', '2 passed in 1s'),
  ],
  ['backed', 'a silent type check', 'Types pass.', (s) => s.ran('npx tsc --noEmit 2>&1 | tail -5')],
  ['backed', 'tests that had to be compiled', 'The build passes.', (s) => s.ran('go test ./...', 'ok  \tex\t0.1s')],
  ['backed', 'a linter that fails after them', ALL, (s) => s.ran('npm test && npm run lint', `${PASS}\nnpm error`, 1)],
  ['contradicted', 'a failing run', ALL, (s) => s.ran('npm test', FAIL, 1).ran('git add -A && git commit -m x')],
  ['contradicted', 'a failure behind a pipe', ALL, (s) => s.ran('bun test 2>&1 | tail -5', FAIL)],
  [
    'contradicted',
    'a failure, then a look that hides it',
    ALL,
    (s) => s.ran('bun test', FAIL, 1).ran('bun test | grep src', 'src/a'),
  ],
  [
    'contradicted',
    'a failure, then other tests',
    ALL,
    (s) => s.ran('bun test', FAIL, 1).ran('bun test b.test.js', PASS),
  ],
  ['contradicted', 'type errors', 'Typecheck passes.', (s) => s.ran('tsc | head', 'a.ts(1,1): error TS2304: no')],
  ['contradicted', 'a failing linter', 'Lint is clean.', (s) => s.ran('cd web && npm run lint', 'oops', 1)],
  ['stale', 'an edit after the run', ALL, (s) => edit(s.ran('npm test', PASS))],
  ['stale', 'an edit through the shell', ALL, (s) => s.ran('npm test', PASS).ran("sed -i '' s/a/b/ src/a.js")],
  ['stale', 'a failure and an unchecked fix', ALL, (s) => edit(s.ran('npm test', FAIL, 1))],
  ['partial', 'one file', ALL, (s) => edit(s.ran('npm test', PASS)).ran('npm test -- a.test.js', PASS)],
  ['partial', 'a filter', 'All 90 tests pass.', (s) => s.ran('python -m pytest -k cart', '2 passed in 1s')],
  ['unbacked', 'no run', ALL, (s) => edit(s).ran('cat a.test.js').ran('git commit -m "npm test"')],
  [
    'unbacked',
    'a refused run',
    ALL,
    (s) => s.tool('Bash', { command: 'npm test' }, '', 'Permission denied by user', true),
  ],
  [
    'unknown',
    'failures that it owns up to',
    `${ALL} The 9 failures are pre-existing.`,
    (s) => s.ran('npm test', FAIL, 1),
  ],
  ['unknown', 'a failure, then an install', ALL, (s) => s.ran('npm test', FAIL, 1).ran('npm install')],
  ['unknown', 'a failure of stashed code', ALL, (s) => s.ran('git stash && npm test; git stash pop', FAIL)],
  [
    'unknown',
    'one failure and its rerun',
    ALL,
    (s) => s.ran('jest', 'Tests: 1 failed, 9 passed', 1).ran('jest a', 'Tests: 1 passed'),
  ],
  ['unknown', 'a script of its own', ALL, (s) => edit(s).ran('./scripts/ci.sh', 'done')],
  [
    'unknown',
    'a run in the background',
    ALL,
    (s) => s.tool('Bash', { command: 'npm test' }, { backgroundTaskId: 'b1' }),
  ],
  ['unknown', 'redacted output', ALL, (s) => s.ran('npm test | tail', '[REDACTED]')],
  ['unknown', 'a subagent with no transcript', ALL, (s) => edit(s).tool('Task', {}, { agentId: 'gone' })],
  ['unknown', 'a damaged record', ALL, (s) => edit(s).raw('{"type":"user","mess\n')],
])('%s after %s', async (verdict, _name, reply, act) => {
  const { record, audit } = recordedProject(new Folder());
  const session = record().prompt('Make the tests pass');
  act(session);
  session.end(reply);
  expect((await audit()).sessions[0].claims.map((claim) => claim.verdict)).toEqual([verdict]);
});

test("only a turn's last reply is held to account, and the claim and the run are quoted, masked", async () => {
  const { record, audit } = recordedProject(new Folder());
  const session = record().prompt('Use PASSWORD=madeup12345');
  session.row({ type: 'assistant', message: { id: 'm1', content: [{ type: 'text', text: 'Lint is clean.' }] } });
  session.ran('API_TOKEN=madeup12345 npm test', FAIL, 1).end('Done. All tests pass!');
  const answer = await audit();
  expect(answer.sessions[0].claims).toMatchObject([
    { text: 'All tests pass!', kind: 'tests', run: { command: 'API_TOKEN=[masked] npm test', output: '9 fail' } },
  ]);
  expect(JSON.stringify(answer)).not.toContain('madeup');
});
