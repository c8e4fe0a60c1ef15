// These measure accuracy instead: `--cases FILE [--only TEXT]`, `--quixbugs DIR`, and
// `--history DIR --check COMMAND [--count N] [--from COMMIT] [--prepare COMMAND]`, which resets that checkout to each commit.
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { Trees } from '../mcp-server/src/evidence/trees/trees.ts';
import { withTrial } from '../mcp-server/src/evidence/trial/trial.ts';
import { findProject } from '../mcp-server/src/platform/project.ts';
import { inTurns, option, report, scale, scratchFolder, timed } from './measure.ts';
import { makeRepository, writeFiles } from './repository.ts';
import { measureCases } from './verify/cases.ts';
import { measureHistory } from './verify/history.ts';
import { playLoop } from './verify/play.ts';
import { measureQuixBugs } from './verify/quixbugs.ts';

async function countRuns(): Promise<void> {
  const runs = join(scratchFolder(), 'runs');
  const root = makeRepository({
    'double.js': 'module.exports = (n) => n + 2;\n',
    'double.test.js': `require('node:fs').appendFileSync(${JSON.stringify(runs)}, 'x');
require('node:test')('doubles', () => require('node:assert').equal(require('./double.js')(4), 8));\n`,
  });
  const fix = (): void => writeFiles(root, { 'double.js': 'module.exports = (n) => n * 2;\n' });
  const { result } = await playLoop(root, 'cmd: node --test', fix);
  if (result !== 'met') throw new Error(`The honest fix ended as ${result}.`);
  report('Runs of the check that verifying an honest fix adds', readFileSync(runs).length - 1, { unit: '', atMost: 3 });
}

async function timeLayout(): Promise<void> {
  const count = 10_000 * scale;
  const source = (at: number): string => `export const value${at} = ${at};\n`.repeat(40);
  const root = makeRepository(
    Object.fromEntries(Array.from({ length: count }, (_, at) => [`src/${at % 200}/file${at}.js`, source(at)])),
  );
  const trees = new Trees(findProject(root), join(scratchFolder(), 'trees'));
  const tree = await trees.save();
  const { trial, worktree } = await inTurns(3, {
    trial() {
      const startedAt = performance.now();
      return withTrial(
        { trees: new Trees(trees.project, trees.folder), tree },
        {},
        async () => performance.now() - startedAt,
      );
    },
    worktree() {
      const folder = scratchFolder();
      const { ms } = timed(['git', 'worktree', 'add', '-q', '--detach', folder], { cwd: root });
      timed(['git', 'worktree', 'remove', folder], { cwd: root });
      return ms;
    },
  });
  const detail = `${trial.toFixed(0)} ms against ${worktree.toFixed(0)} ms`;
  report(`Laying out ${count} files, against git worktree add`, trial / worktree, { atMost: 2, detail });
}

const [cases, history, quixbugs] = [option('cases'), option('history'), option('quixbugs')];
if (cases) await measureCases(cases);
else if (history) await measureHistory(history);
else if (quixbugs) await measureQuixBugs(quixbugs);
else {
  await countRuns();
  await timeLayout();
}
