import { appendFileSync, mkdirSync, readdirSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import fc from 'fast-check';
import { expect, test, vi } from 'vitest';
import { auditArc, readArc } from '../../mcp-server/src/arc/audit.ts';
import { excerpt } from '../../mcp-server/src/arc/findings/excerpt.ts';
import { markdownReport, reportBlocks } from '../../mcp-server/src/arc/report/report.ts';
import { auditResult, toResult } from '../../mcp-server/src/arc/result.ts';
import { emptyDigest, extendDigest } from '../../mcp-server/src/client/transcript/digest.ts';
import { isClientNote } from '../../mcp-server/src/client/transcript/locate.ts';
import { Refusal } from '../../mcp-server/src/platform/errors.ts';
import { isTemporary } from '../../mcp-server/src/platform/paths.ts';
import { render } from '../../mcp-server/src/view/render.ts';
import { stoa } from '../support/product.ts';
import { Folder } from '../support/scratch.ts';
import { JOB, makeProject, text } from './project.ts';
import { PER_REPLY } from './recorded.ts';

function busyProject() {
  const project = makeProject(new Folder());
  const { session } = project;
  session.schedule(JOB).fire().ran('npm test', '3 failed', 1).write('é.md', text(3)).write('é.md', text(5));
  const agent = session.agent().end();
  session.end('Fixed 2 errors.').notifiedOf(agent).end().fire().ran('touch a').dieOfRateLimit().delete(JOB);
  session.typeLoop('watch').tool('ScheduleWakeup', { prompt: 'watch' }, {}).end().wake('11111111', 'watch').end();
  return project;
}

test('what is skipped is named, and a half-written line is read once it is whole', async () => {
  const { audit, session } = makeProject();
  session.schedule(JOB).fire().aside('hologram').raw('not JSON\n\n').end().fire().end();
  const whole = readFileSync(session.path, 'utf8');
  const cut = whole.lastIndexOf('"usage"');
  writeFileSync(session.path, whole.slice(0, cut));
  const early = await audit();
  expect(early.column('status')).toEqual(['finished', 'running']);
  expect(early.notes.join('\n')).toMatch(
    /half-written[\s\S]*1 line of .*not a valid[\s\S]*unknown type: hologram \(1\)/,
  );
  appendFileSync(session.path, whole.slice(cut));
  const late = await audit();
  expect(late.totals.tokens.total).toBe(2 * PER_REPLY);
  expect(late.notes.join()).not.toContain('half-written');
});

test('a transcript with a BOM and CRLF, a replaced one and a damaged cache all read afresh', async () => {
  const { audit, session, env } = busyProject();
  const { iterations } = await audit('--cron-id', JOB);
  writeFileSync(session.path, `\ufeff${readFileSync(session.path, 'utf8').replaceAll('\n', '\r\n')}`);
  expect((await audit('--cron-id', JOB)).iterations).toEqual(iterations);
  const caches = readdirSync(env.XDG_STATE_HOME, { recursive: true }).filter((name) => name.endsWith('.json'));
  expect(caches.length).toBeGreaterThan(0);
  for (const name of caches) writeFileSync(join(env.XDG_STATE_HOME, name), '{"ver');
  mkdirSync(join(session.path, '..', 'folder.jsonl'));
  expect(await audit('--cron-id', JOB)).toMatchObject({
    iterations,
    notes: expect.arrayContaining([expect.stringContaining('Skipped a transcript')]),
  });
});

test('a transcript larger than the heap is streamed; a 10 MB line is read and a 33 MB one is named', async () => {
  const { session, repo, env } = makeProject();
  session
    .schedule(JOB)
    .fire()
    .ran('npm run lint', `${'a long report\n'.repeat(350_000)}7 errors`)
    .end();
  for (let megabytes = 0; megabytes < 100; megabytes++) session.read('big.txt', 'x'.repeat(500_000));
  session.end().aside('progress', { data: 'x'.repeat(33 << 20) });
  session.fire().end();
  const options = { env: { ...env, NODE_OPTIONS: '--max-old-space-size=64' } };
  const { iterations, notes } = JSON.parse((await stoa(repo.root, ['arc', '--json'], options)).stdout);
  expect(iterations.map(({ backlog }) => backlog)).toEqual([7, 7]);
  expect(notes).toEqual([expect.stringMatching(/Skipped 1 line of .*over 32 MB/)]);
});

test('fuzz: read as it grows, cut at any bytes, a transcript gives what it gives when read whole', async () => {
  const { session } = busyProject();
  const bytes = readFileSync(session.path);
  async function digestAt(cuts: number[]) {
    let digest = emptyDigest();
    for (const cut of [...cuts.toSorted((a, b) => a - b), bytes.length]) {
      writeFileSync(session.path, bytes.subarray(0, cut));
      await extendDigest(digest, session.path, { isAgent: false, excerpt });
      digest = JSON.parse(JSON.stringify(digest));
    }
    return digest;
  }
  const whole = await digestAt([]);
  expect(whole.turns).toHaveLength(7);
  const lineEnds = [...bytes.keys()].filter((at) => bytes[at] === 10);
  const cut = fc.oneof(fc.nat(bytes.length), fc.constantFrom(...lineEnds));
  await fc.assert(
    fc.asyncProperty(fc.array(cut, { maxLength: 4 }), async (cuts) => {
      expect(await digestAt(cuts)).toEqual(whole);
    }),
  );
});

test('fuzz: whatever any field of any record holds, the audit is well-formed or a refusal', async () => {
  const { session, repo, env } = busyProject();
  Object.assign(process.env, env);
  const lines = readFileSync(session.path, 'utf8').trim().split('\n');
  const pathsIn = (value) =>
    value instanceof Object
      ? Object.keys(value).flatMap((key) => [[key], ...pathsIn(value[key]).map((rest) => [key, ...rest])])
      : [];
  const places = lines.flatMap((line, index) => pathsIn(JSON.parse(line)).map((path) => [index, ...path]));
  const odd = [
    undefined,
    null,
    0,
    -1,
    1e308,
    true,
    '',
    '__proto__',
    'constructor',
    '\0',
    [],
    [null],
    {},
    { toString: 1 },
  ];
  const value = fc.oneof(fc.constantFrom(...odd), fc.jsonValue({ maxDepth: 1 }));
  const project = { root: repo.root, gitDir: null };
  let run = 0;
  await fc.assert(
    fc.asyncProperty(
      fc.array(fc.tuple(fc.constantFrom(...places), value), { minLength: 8, maxLength: 30 }),
      async (damage) => {
        const records = lines.map((line) => JSON.parse(line));
        for (const [path, replacement] of damage) {
          const holder = path.slice(0, -1).reduce((inner, key) => inner?.[key], records);
          if (holder instanceof Object) holder[path.at(-1)] = structuredClone(replacement);
        }
        // A first line of its own, so that the cache never takes one run's file for another's.
        writeFileSync(
          session.path,
          [{ type: 'mode', run: run++ }, ...records].map((record) => `${JSON.stringify(record)}\n`).join(''),
        );
        try {
          const arc = await readArc({ cronId: run % 4 ? JOB : undefined }, { project, cwd: repo.root, progress() {} });
          const audit = await auditArc(arc, project);
          const report = markdownReport(audit, { sources: true });
          auditResult.parse(toResult(audit, report));
          expect(
            (report + render(reportBlocks(audit, {}, true), 'html')).match(/.{0,40}(NaN|undefined|Infinity)/)?.[0],
          ).toBeUndefined();
        } catch (error) {
          if (!(error instanceof Refusal)) throw error;
        }
      },
    ),
  );
});

test('a command that was timed out or killed has neither passed nor failed', async () => {
  const { session } = makeProject(new Folder());
  session.schedule(JOB).fire();
  for (const exitCode of [0, 1, 124, 137]) session.ran('npm test', '3 failed', exitCode);
  session.end();
  const digest = emptyDigest();
  await extendDigest(digest, session.path, { isAgent: false, excerpt });
  const outcomes = digest.turns.flatMap(({ actions }) =>
    actions.flatMap((each) => (each.kind === 'shell' ? each.outcome : [])),
  );
  expect(outcomes).toEqual(['passed', 'failed', 'unseen', 'unseen']);
});

test("scratch files and the client's notes are known on any system, and in a chosen config folder", () => {
  vi.stubEnv('CLAUDE_CONFIG_DIR', '/home/ann/config');
  const notes = ['/home/ann/config/plans/a.md', 'C:\\Users\\ann\\.claude\\todos\\a.json'];
  const scratch = ['/var/folders/x/a.js', '/private/tmp/a.js', 'C:\\Users\\ann\\AppData\\Local\\Temp\\a.js'];
  const all = [...notes, ...scratch, '/home/ann/projects/a.js', '/home/ann/config/skills/a.md'];
  const found = [all.filter(isClientNote), all.filter(isTemporary)];
  vi.unstubAllEnvs();
  expect(found).toEqual([notes, scratch]);
});
