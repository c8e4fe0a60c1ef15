// Each workflow as an agent plays it: it asks where things stand, and so can start anywhere.
import { readdirSync, renameSync } from 'node:fs';
import { expect } from 'vitest';
import { JOB } from '../arc/project.ts';
import { Recording, transcriptPath } from '../arc/recorded.ts';
import { BUG, GHOST, INJECTION, SHOP } from '../audit/shop.ts';
import { type Call, driveTo, SUMMARY } from '../audit/support.ts';
import { hashesUnder, moduleNamed, noteFor } from '../learn/project.ts';
import type { Folder } from '../support/scratch.ts';
import { filesUnder, type Scenario, timeless } from './harness.ts';

/** The private records of one kind, such as loop.json. */
function records(repo: Folder, name: string) {
  const paths = filesUnder(repo.root).filter((path) => path.startsWith('.git/stoa/') && path.endsWith(`/${name}`));
  return paths.map((path) => JSON.parse(repo.read(path)));
}

async function isUnderWay(call: Call, skill: string) {
  const { workflows } = await call('readFailureState');
  return workflows.some((each) => each.skill === skill && each.owner === 'this session');
}

const hasAnswered = (done: Set<string>, tool: string) => [...done].some((key) => key.startsWith(tool));

const VERDICTS = { verdicts: [{ id: 'c2', met: true, evidence: 'count.txt:2 "counted"' }] };
const UNSAVED = 'Typed after the loop, and in no snapshot.\n';

async function review(call: Call) {
  const as = 'stoa:reviewer';
  const brief = await call('recordReview', { as }).catch((error) => {
    if (!/No review is due/.test(error.message)) throw error;
  });
  if (brief) await call('recordReview', { ...VERDICTS, as });
}

export async function playLoop(call: Call, repo: Folder) {
  if (records(repo, 'workflow.json').every(({ skill }) => skill !== 'refine-loop')) {
    await call('startRefineLoop', {
      arguments: 'Count to 2 --until "cmd: grep -q 2 count.txt" --until "It says that it was counted" --autonomous',
    });
  }
  while (await isUnderWay(call, 'refine-loop')) {
    const { step } = records(repo, 'workflow.json').find(({ skill }) => skill === 'refine-loop');
    if (step.nextAction.includes('reviewer')) await review(call);
    else {
      const count = step.phaseName === 'Initial Execution' ? 0 : Number(step.phase);
      repo.write({ 'count.txt': `${count}\ncounted\n` });
      await call('recordIteration', { action: `Count ${count}`, ...VERDICTS });
    }
  }
}

export const refine: Scenario = {
  files: { 'count.txt': 'none\n' },
  once: /^(startRefineLoop|recordIteration|recordReview .*verdicts|restoreIteration)/,
  async play(call, repo, done) {
    await playLoop(call, repo);
    if (!hasAnswered(done, 'restoreIteration')) {
      if (!done.has('typed')) repo.write({ 'count.txt': UNSAVED });
      done.add('typed');
      await call('restoreIteration', { iteration: 0 });
    }
    // An undo that went through would be undone by a second.
    if (repo.read('count.txt') !== UNSAVED) await call('restoreIteration', { undo: true });
  },
  async outcome(repo) {
    const loops = records(repo, 'loop.json').map(({ end, iterations }) => ({
      end,
      iterations: iterations.map(({ action, outcomes }) => [action, ...outcomes.map(({ met }) => met)]),
    }));
    const logs = readdirSync(repo.path('docs/sessions')).filter((name) => name.startsWith('.refine-log'));
    return {
      loops,
      logs: logs.map((name) => timeless(repo.read(`docs/sessions/${name}`), repo)),
      count: repo.read('count.txt'),
    };
  },
};

// Findings that are sent again are counted as merged, which is true.
const MERGED = /(?<=findings_merged": )\d+|\d+(?= merged as)/g;

export const audit: Scenario = {
  files: SHOP,
  once: /^(startAudit|completePhase|writeAuditReports)/,
  async play(call, repo) {
    if (records(repo, 'workflow.json').every(({ skill }) => skill !== 'epictetus')) await call('startAudit');
    if (!(await isUnderWay(call, 'epictetus'))) return;
    await driveTo(call, null, {
      async 3() {
        await call('recordFindings', { findings: [BUG, INJECTION, GHOST] });
        return { assessment: 'As promised.' };
      },
      8: () => ({ ...SUMMARY, formats: ['html', 'sarif'] }),
    });
  },
  async outcome(repo) {
    const folder = 'docs/audit-reports';
    const names = readdirSync(repo.path(folder));
    const progress = filesUnder(repo.root).filter((path) => path.endsWith('epictetus_progress.jsonl'));
    return {
      reports: names.map((name) =>
        timeless(`${name}\n${repo.read(`${folder}/${name}`)}`, repo)
          .replace(MERGED, '')
          .split('\n'),
      ),
      replaced: filesUnder(repo.root).filter((path) => path.startsWith('.git/stoa/audit-reports')),
      phases: progress.map((path) =>
        repo
          .read(path)
          .trimEnd()
          .split('\n')
          .map((line) => JSON.parse(line).phase),
      ),
    };
  },
};

const REASON = 'Say more of the limit.';
const MENDED = 'Positions past the limit of 14 are dropped.';

async function playRounds(call: Call, repo: Folder, done: Set<string>) {
  for (let ended = []; ; ) {
    const round = await call('nextLearnRound', { ended });
    if (round.directive === 'stop') {
      const blocked = records(repo, 'workflow.json').find(({ outcome }) => outcome === 'blocked');
      if (!blocked) return;
      // Three rounds in a row that a fault cut off block the run, until the user continues it.
      expect(round.report).toMatch(/rounds in a row/);
      await call('resumeWorkflow', { id: blocked.id });
      continue;
    }
    ended = JSON.parse(/\{.*\}/.exec(round.next)?.[0] ?? '{}').ended ?? [];
    for (const { prompt } of round.agents) {
      const [, tool, json] = /Call (\w+) with (\{.*\})/.exec(prompt);
      const input = JSON.parse(json);
      for (const item of (await call(tool, input)).items) {
        const { source_id: sourceId, source_path: path } = item;
        const stage = { stage: done.has('moved') ? 2 : 1 };
        if (tool === 'claimWork') {
          const note = noteFor(item);
          const isRedone = item.brief.includes(REASON);
          repo.write({ [item.target_artifact]: isRedone ? note.replace(/Positions past.*/, MENDED) : note });
          await call('submitWork', { worker: input.worker, sourceId, label: { ...stage, isRedone } });
        } else {
          const accept =
            path !== 'lib/price.ts' || repo.read('Docs/learn/files/lib/price.ts_learn.md').includes(MENDED);
          await call('reviewWork', { sourceId, accept, reason: accept ? undefined : REASON, label: stage });
        }
      }
    }
  }
}

// These tell what was tried and when, so they may differ.
const DIARIES = /todos_|\.jsonl$|route_decision/;

export const learn: Scenario = {
  files: { 'lib/price.ts': moduleNamed('price'), 'lib/rate.ts': moduleNamed('rate'), 'lib/old.ts': 'export {};\n' },
  once: /^(startLearn|submitWork|reviewWork)/,
  async play(call, repo, done) {
    const sitting = async (count: number, typed: string) => {
      if (records(repo, 'workflow.json').filter(({ skill }) => skill === 'learn-cron-builder').length < count)
        await call('startLearn', { arguments: typed });
      if (await isUnderWay(call, 'learn-cron-builder')) await playRounds(call, repo, done);
    };
    if (!done.has('moved')) {
      await sitting(1, 'lib/**');
      renameSync(repo.path('lib/rate.ts'), repo.path('lib/levy.ts'));
      repo.write({ 'lib/old.ts': null });
      done.add('moved');
    }
    await sitting(2, '');
  },
  async outcome(repo, call) {
    const { complete, problems } = await call('learnStatus');
    // After a fault it may not be known who wrote a draft, and stoa then keeps a copy in case a person did.
    const names = Object.keys(hashesUnder(repo)).filter(
      (name) => !DIARIES.test(name) && !name.includes('/.retired/.drafts/'),
    );
    return {
      complete,
      problems,
      files: Object.fromEntries(names.map((name) => [name, repo.read(name)])),
    };
  },
};

export const arc: Scenario = {
  files: { 'README.md': 'Hello\n' },
  once: /^auditCronArc/,
  prepare(repo, home) {
    const session = new Recording(transcriptPath(home, repo.root), repo.root).schedule(JOB);
    for (const failed of [9, 4, 1]) session.fire().ran('npm test', `${failed} failed`, 1).end();
  },
  async play(call, _repo, done) {
    if (!hasAnswered(done, 'auditCronArc')) await call('auditCronArc');
  },
  async outcome(repo, call) {
    return timeless(JSON.stringify(await call('computeIterationMetrics'), null, 1), repo);
  },
};
