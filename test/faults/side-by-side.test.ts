// The four workflows at once in one project, each in a session and a server of its own.
import { expect, test } from 'vitest';
import type { Call } from '../audit/support.ts';
import { hashesUnder } from '../learn/project.ts';
import { connect } from '../support/product.ts';
import type { Folder } from '../support/scratch.ts';
import { expectWholeFiles, litterIn, makeProject, send } from './harness.ts';
import { arc, audit, learn, playLoop, refine } from './scenarios.ts';

const SCENARIOS = [{ ...refine, play: playLoop }, audit, learn, arc];

/** The audit's figures depend on when it saw the others' files, and its findings do not. */
function findingsIn(repo: Folder) {
  const [{ report_json }, ...others] = JSON.parse(repo.read('docs/audit-reports/audit-index.json'));
  const { issues } = JSON.parse(repo.read(`docs/audit-reports/${report_json}`));
  return { others, issues: JSON.stringify(issues).match(/"(id|file|description)":"[^"]*"/g) };
}

async function playAll(isAtOnce: boolean) {
  const files = Object.assign({}, ...SCENARIOS.toReversed().map((each) => each.files));
  const { repo, home, env } = makeProject({ files, prepare: arc.prepare });
  const calls = await Promise.all(
    SCENARIOS.map(async (_, at): Promise<Call> => {
      const server = await connect(repo.root, { env });
      return (tool, input) => send(server, `s${at}`, tool, input);
    }),
  );
  const plays = SCENARIOS.map((each, at) => () => each.play(calls[at], repo, new Set()));
  if (isAtOnce) await Promise.all(plays.map((play) => play()));
  else for (const play of plays) await play();
  expectWholeFiles(repo.root, home);
  expect(litterIn(repo, home)).toEqual([]);
  const [call] = calls;
  const { loops, logs } = (await refine.outcome(repo, call)) as Record<string, unknown>;
  const [learnt, metrics] = [await learn.outcome(repo, call), await arc.outcome(repo, call)];
  const ends = { loops, logs, found: findingsIn(repo), learnt, metrics };
  return { repo, call, ends };
}

test('each ends as it does in turn, and undoing a restore brings back what the others wrote', async () => {
  const inTurn = await playAll(false);
  const { repo, call, ends } = await playAll(true);
  expect(ends).toEqual(inTurn.ends);
  expect(ends).toMatchObject({ loops: [{ end: { status: 'met' } }], learnt: { complete: true } });
  expect(ends.found.issues).toContainEqual(expect.stringContaining('src/basket.js'));

  const written = () => ['Docs/learn', 'docs/audit-reports'].map((folder) => hashesUnder(repo, folder));
  const before = written();
  await call('restoreIteration', { iteration: 0 });
  expect(repo.read('count.txt')).toBe('0\ncounted\n');
  await call('restoreIteration', { undo: true });
  expect(written()).toEqual(before);
  expect(await call('learnStatus')).toMatchObject({ complete: true });
});
