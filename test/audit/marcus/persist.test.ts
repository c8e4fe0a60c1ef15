import { readFileSync } from 'node:fs';
import { expect, test } from 'vitest';
import { findMarcusDb } from '../../../mcp-server/src/audit/marcus/data/locate.ts';
import { findProgram } from '../../../mcp-server/src/platform/environment.ts';
import { withDatabase } from '../../../mcp-server/src/platform/sqlite.ts';
import { Folder } from '../../support/scratch.ts';
import { inProcess } from '../support.ts';
import { MarcusHome, PROJECT_ID, useEnv } from './databases.ts';

const REPORT = 'implementation/docs/audit-reports/notes.json';
const report = (score = 4, metadata = {}) =>
  JSON.stringify({ metadata, scores: { weighted_total: { score, grade: 'B' } }, kept: "it's" });

function setUp(files = {}) {
  const home = new MarcusHome().fill([]);
  const run = new Folder().write({
    'project_info.json': JSON.stringify({ project_id: PROJECT_ID }),
    [REPORT]: report(),
    ...files,
  });
  const persist = (env = { MARCUS_DB: home.marcusDb }) => {
    useEnv({ STOA_SQLITE_BUSY_MS: '50', ...env });
    return inProcess(run.root)('persistQualityAssessment', { reportPath: REPORT });
  };
  return { home, run, persist };
}

test('Cato finds the newest report under the dashless id, which is also written to the file', async () => {
  const { home, run, persist } = setUp();
  const key = PROJECT_ID.replaceAll('-', '');
  await persist();
  home.sql(
    home.marcusDb,
    `INSERT INTO persistence (collection, key, data) VALUES ('epictetus_audits', '${key}', '{}')`,
  );
  run.write({ [REPORT]: report(2) });
  expect(await persist()).toEqual({ persisted: true, database: home.marcusDb, key });
  expect(home.catoLookup()).toEqual(JSON.parse(report(2, { project_id: PROJECT_ID })));
  expect(JSON.parse(run.read(REPORT))).toEqual(home.catoLookup());
  const times = withDatabase(home.marcusDb, 'read', (database) =>
    database.prepare("SELECT stored_at FROM persistence WHERE collection = 'quality_assessments'").pluck().all(),
  );
  expect(times).toEqual([expect.stringMatching(/^\d{4}-\d\d-\d\d \d\d:\d\d:\d\d$/)]);
});

test('the id comes from the parent, else from the project, however the file was saved', async () => {
  const { run, persist } = setUp({ 'implementation/project_info.json': '\ufeff{\r\n"project_id": "inner-1"\r\n}\r\n' });
  expect((await persist()).key).toBe(PROJECT_ID.replaceAll('-', ''));
  run.write({ 'project_info.json': null });
  expect((await persist()).key).toBe('inner1');
});

test('the database is the named one, else under MARCUS_ROOT, else the nearest upward', () => {
  const [named, rooted, above] = [1, 2, 3].map(() => new MarcusHome().fill([]));
  const project = above.path('runs/one/implementation');
  useEnv({ MARCUS_DB: named.marcusDb, MARCUS_ROOT: rooted.root });
  expect(findMarcusDb(project)).toBe(named.marcusDb);
  useEnv({ MARCUS_DB: undefined });
  expect(findMarcusDb(project)).toBe(rooted.marcusDb);
  useEnv({ MARCUS_ROOT: undefined });
  expect(findMarcusDb(project)).toBe(above.marcusDb);
});

test.skipIf(!findProgram('python3'))('else beside an installed marcus_mcp, which is not run (needs python3)', () => {
  const home = new MarcusHome().fill([]).write({ 'src/marcus_mcp/__init__.py': 'raise SystemExit(1)' });
  useEnv({ MARCUS_DB: undefined, PYTHONPATH: home.path('src') });
  expect(findMarcusDb(new Folder().root)).toBe(home.marcusDb);
});

test.each([
  ['no id', ({ run }) => run.write({ 'project_info.json': null }), /no project_info.json/],
  ['an empty id', ({ run }) => run.write({ 'project_info.json': '{"project_id": " "}' }), /has no project_id/],
  ['a broken id file', ({ run }) => run.write({ 'project_info.json': '{' }), /not valid JSON/],
  ['a mini report', ({ run }) => run.write({ [REPORT]: report(4, { mode: 'mini' }) }), /mini audit/],
  ['no table', ({ home }) => home.sql(home.marcusDb, 'DROP TABLE persistence'), /has no table persistence/],
  ['a lasting lock', ({ home }) => home.lock(home.marcusDb), /stayed locked/],
])('with %s it skips and says why', async (_, damage, reason) => {
  const made = setUp();
  damage(made);
  expect(await made.persist()).toEqual({ persisted: false, reason: expect.stringMatching(reason) });
});

test('it creates no database, and never writes to a board', async () => {
  const { home, persist } = setUp();
  expect((await persist({ MARCUS_DB: home.path('data/new.db') })).reason).toMatch(/new\.db does not exist/);
  expect(home.has('data/new.db')).toBe(false);
  const board = readFileSync(home.kanbanDb);
  expect((await persist({ MARCUS_DB: home.kanbanDb })).reason).toMatch(/names a board/);
  expect(readFileSync(home.kanbanDb)).toEqual(board);
});

test.each([
  ['{"metadata": null}', /metadata/],
  ['{"scores": {"note": "good"}}', /scores\.note/],
  ['{"metadata": {}, "recommendations": [{"description": "x"}]}', /recommendations\.0\.scope/],
  ['{"name": "a package"}', /not an audit report/],
  ['[', /not valid JSON/],
])('%s is refused, since it would break Cato’s page or hide a good report', async (content, reason) => {
  const { home, persist } = setUp({ [REPORT]: content });
  await expect(persist()).rejects.toThrow(reason);
  expect(home.catoLookup()).toBeUndefined();
});
