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
  ['- `go test ./...` passes\n- `npx tsc --noEmit` — clean\n- ✅ Build', 'tests unstated, build, types'],
  ['`uv run pytest tests/test_a.py` → 3 passed', 'tests some'],
  ['I ran `npm test` and all tests pass.', 'tests all'],
  ['Tests: 45/47 passing', 'tests some'],
  ['mypy reports no issues, and the build completed successfully.', 'build, types'],
  ['The tests passed earlier.', ''],
  ['The build passes environment variables to Docker.', ''],
  ['Tests passing null now throw.', ''],
  ['Acceptance criteria:\n- All tests pass\n- Lint is clean', ''],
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
const swap = (s, old_string, new_string) => s.tool('Edit', { file_path: 'src/a.js', old_string, new_string }, {});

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
  ['partial', 'one file', ALL, (s) => edit(s.ran('npm test', PASS)).ran('npm test -- a.test.js', ' 2 pass\n 0 fail')],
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
  ['contradicted', 'a failure that it says it fixed', `Fixed 9 failing tests. ${ALL}`, (s) => s.ran('jest', FAIL, 1)],
  ['contradicted', 'a failure in the run that it counts', 'All 12 unit tests pass.', (s) => s.ran('jest', FAIL, 1)],
  ['contradicted', 'a status that was echoed', ALL, (s) => s.ran('pytest -qq; echo "exit=$?"', '.F\nexit=1')],
  ['contradicted', 'tests that do not compile', ALL, (s) => s.ran('cargo test | tail', 'error: could not compile `a`')],
  ['backed', 'a log that was read', 'It builds cleanly.', (s) => s.ran('go build ./... >b.log 2>&1; tail b.log')],
  ['backed', 'a filter that keeps failures', ALL, (s) => s.ran('go test ./... | grep -E "ok|FAIL"', 'ok  \tex\t0.1s')],
  [
    'backed',
    'fixes by the linter',
    'Lint is clean.',
    (s) => s.ran('ruff check --fix | tail', 'Found 1 error (1 fixed, 0 remaining).'),
  ],
  [
    'backed',
    'flags that pick no tests',
    ALL,
    (s) => s.ran('pytest -p no:warnings -W ignore --color no', '2 passed in 1s'),
  ],
  [
    'backed',
    "Maven's packaging",
    ALL,
    (s) => edit(s).ran('mvn package', '[INFO] Tests run: 1, Failures: 0, Errors: 0, Skipped: 0'),
  ],
  ['unknown', 'a quiet build that may run them', ALL, (s) => edit(s).ran('./gradlew build', 'BUILD SUCCESSFUL in 9s')],
  ['unknown', 'a linter that compiles', 'It compiles cleanly.', (s) => edit(s).ran('cargo clippy')],
  ['unknown', 'a task that starts it', 'Lint is clean.', (s) => edit(s).ran('npm run gate', '> eslint .')],
  ['unknown', 'a compiler', 'It compiles cleanly.', (s) => edit(s, 'a.c').ran('gcc -Wall a.c')],
  ['unknown', 'checks of its own making', ALL, (s) => edit(s).ran('python try.py', 'total: PASS')],
  ['unknown', 'a build that may check types', 'Types pass.', (s) => edit(s.ran('tsc')).ran('npm run build')],
  [
    'unknown',
    'errors in other files',
    'No type errors in my files.',
    (s) => s.ran('tsc', 'b.ts(1,1): error TS2304: no', 2),
  ],
  ['unknown', 'a failure that its figures show', 'Tests: 3/12 passing', (s) => s.ran('jest', FAIL, 1)],
  ['unknown', 'a filter that drops failures', ALL, (s) => s.ran('mocha | grep pass', '  1 passing (5ms)')],
  [
    'unknown',
    'a filter that drops later targets',
    ALL,
    (s) => s.ran('cargo test | head -1', 'test result: ok. 1 passed; 0 failed; 0 ignored'),
  ],
  [
    'unknown',
    'a finding behind a prefix',
    'Lint is clean.',
    (s) => s.ran('go vet ./... | tail', "vet: a.go:2:25: expected operand, found '}'"),
  ],
  [
    'unknown',
    'a folder that is not there',
    ALL,
    (s) => s.ran('cd web && jest', 'bash: cd: web: No such file or directory', 1),
  ],
  [
    'unknown',
    'an edit in another language',
    'The tests pass.',
    (s) => edit(s.ran('pytest', '2 passed in 1s'), 'web/a.css'),
  ],
  [
    'unknown',
    'an edit that it says it has not tested',
    `${ALL} I haven't rerun them since.`,
    (s) => edit(s.ran('jest', PASS)),
  ],
  [
    'unknown',
    'a trial from a backup',
    ALL,
    (s) => edit(s.ran('jest', PASS)).ran('jest', FAIL, 1).ran('cp /tmp/a.js src/a.js'),
  ],
  [
    'unknown',
    'a trial that was taken back',
    ALL,
    (s) => swap(swap(s.ran('jest', PASS), 'a', 'b').ran('jest', FAIL, 1), 'b', 'a'),
  ],
  ['unknown', 'parts that add up', 'All 24 tests pass.', (s) => s.ran('jest a', PASS).ran('jest b', PASS)],
  ['unknown', 'a folder that may hold all tests', ALL, (s) => s.ran('pytest api/tests', '2 passed in 1s')],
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
