import { readFileSync } from 'node:fs';
import { describe, expect, test } from 'vitest';
import { runCommand } from '../../mcp-server/src/evidence/command.ts';
import { wasNotStarted } from '../../mcp-server/src/evidence/output.ts';
import { StoredPermit, USER_ALLOWED } from '../../mcp-server/src/evidence/permit.ts';
import { Folder, makeRepo } from '../support/scratch.ts';

const folder = new Folder();
const run = (command: string, more = {}, permit = USER_ALLOWED) =>
  runCommand({ command, cwd: folder.root, signal: new AbortController().signal, timeoutMs: 30_000, ...more }, permit);

describe('pipes', () => {
  test.each([
    ['(echo a; exit 3) | tail -1', 3, 'a\n'],
    ['sh -c "echo a; exit 3" 2>&1 | tee out.log | head -5', 3, 'a\n'],
    ['false | tail && echo went on', 1, ''],
    ['false | tail || echo caught', 0, 'caught\n'],
    ['false | tail; echo $?', 0, '1\n'],
    ['cd . && (true | cat && false | cat) # note', 1, ''],
    ['set -e; false | cat; echo went on', 1, ''],
    ['! echo a | grep b | head', 0, ''],
    ['false | tail > out.log', 1, ''],
    ['cat missing.txt 2>/dev/null | tail', 1, ''],
    ['echo a | tee missing/out.log 2>/dev/null', 1, 'a\n'],
    ['sh <<END | tail\necho a; exit 4\nEND', 4, 'a\n'],
    ['echo a | grep b | wc -l | tr -d " "', 0, '0\n'],
    ['echo a | grep b | wc -l | tr -d " " | tail', 0, '0\n'],
    ['echo "false | tail"', 0, 'false | tail\n'],
    ['yes | head -1', 0, 'y\n'],
    ['while echo a; do sleep 0.05; done | head -1', 0, 'a\n'],
    ['seq 1 300000 | head -1', 0, '1\n'],
    ['sh -c "seq 1 300000; exit 5" | head -1', 5, '1\n'],
    [`node -e "for (;;) require('fs').writeSync(1, 'a\\n'.repeat(9999))" 2>/dev/null | head -1`, 0, 'a\n'],
  ])('%s exits %i', async (command, exitCode, output) => {
    expect(await run(command)).toMatchObject({ exitCode, output });
  });
});

test('secrets are masked in the output and in the log, also one that arrives in two parts', async () => {
  process.env.SHOP_TOKEN = 'plainlooking';
  const log = { path: folder.path('logs/a.log'), maxBytes: 1 << 20 };
  const result = await run('printf DB_PASS; sleep 0.1; echo WORD=madeup12345; printf "sent $SHOP_TOKEN"', { log });
  delete process.env.SHOP_TOKEN;
  expect(result.output).toBe('DB_PASSWORD=[masked]\nsent [masked]');
  expect(folder.read('logs/a.log')).toBe(result.output);
  expect(result.unmasked.stdout).toContain('madeup12345');
});

test('long output keeps its start and its end, and the log says where it stops', async () => {
  const log = { path: folder.path('b.log'), maxBytes: 1 << 20 };
  const result = await run('echo first; seq 1 900000; echo "3 passed in 0.1s"', { log });
  expect(result.output).toMatch(/^first\n1\n[\d\n]+…\n[\d\n]+3 passed in 0.1s\n$/);
  expect(result).toMatchObject({ tests: { passed: 3 }, logProblem: 'The log keeps the first 1 MiB.' });
});

test.runIf(process.platform === 'linux').each([
  ['exits', 'setsid sh daemon.sh >/dev/null 2>&1 & until [ -s pid ]; do sleep 0.05; done', 30_000],
  ['times out, and the daemon has cleared its environment', 'setsid env -i /bin/sh daemon.sh & sleep 30', 1500],
])('a daemon that ignores SIGTERM is ended when its command %s', async (_name, command, timeoutMs) => {
  folder.write({ 'daemon.sh': 'trap "" TERM; echo $$ > pid; exec /bin/sleep 30', pid: '' });
  await run(command, { timeoutMs });
  const state = async () => readFileSync(`/proc/${Number(folder.read('pid'))}/stat`, 'utf8').split(' ')[2];
  expect(Number(folder.read('pid'))).toBeGreaterThan(0);
  expect(await state().catch(() => 'Z')).toBe('Z');
});

test('a cancelled run throws', async () => {
  await expect(run('sleep 30', { signal: AbortSignal.timeout(100) })).rejects.toThrow();
});

test('a missing program is told from a failure, in sh and in cmd.exe', async () => {
  expect(await run('no-such-program | tail')).toMatchObject({ exitCode: 127, notStarted: true });
  expect(await run('false')).toMatchObject({ notStarted: false });
  expect(wasNotStarted(1, "'pytest' is not recognized as an internal or external command,\r\n")).toBe(true);
});

test('a stored permit holds for its own commands, content and clone', async () => {
  const projectAt = ({ root }) => ({ root, gitDir: `${root}/.git` });
  const [project, clone] = [makeRepo(), makeRepo()].map(projectAt);
  const terms = { kind: 'audit', id: 'f1', commands: ['true'], content: { script: 'a' } };
  const permit = new StoredPermit(project, terms);
  await expect(run('true', {}, permit)).rejects.toThrow('has not permitted `true`');
  permit.grant();
  expect((await run('true', {}, permit)).exitCode).toBe(0);
  expect(permit.allows('false')).toBe(false);
  expect(new StoredPermit(project, { ...terms, content: { script: 'b' } }).isGranted()).toBe(false);
  expect(new StoredPermit(clone, terms).isGranted()).toBe(false);
  permit.revoke();
  expect(permit.isGranted()).toBe(false);
});
