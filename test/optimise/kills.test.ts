// A kill at each step of a loop. One run saves the disk as a kill would leave it, and the loop is finished from each
// copy. That takes minutes, so it runs on request: STOA_TEST_KILL_EVERY=1 npm test -- optimise/kills --testTimeout 0
import { execFileSync } from 'node:child_process';
import { readdirSync, readFileSync, rmSync, statSync } from 'node:fs';
import { join } from 'node:path';
import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { filesUnder } from '../faults/harness.ts';
import { callInProcess } from '../support/in-process.ts';
import { connect, stoa } from '../support/product.ts';
import { Folder, ROOT, scratch } from '../support/scratch.ts';
import { costlyProject, GUARD, MINIMIZE } from './project.ts';
import { expectRightEnd, SCRIPT, scriptedLoop } from './script.ts';

const STRIDE = Number(process.env.STOA_TEST_KILL_EVERY);
// Two steps leave the same state if they differ only in what the next process never reads, or makes anew.
const PASSING = /\.lock(\/|$)|\.tmp|\.log$|\/logs\/|\/agents\/|index[^/]*$|^step$/;

function stateOf(copy: string) {
  const paths = filesUnder(copy).filter((path) => !PASSING.test(path) && statSync(join(copy, path)).isFile());
  return paths.flatMap((path) => [path, readFileSync(join(copy, path))]).join();
}

/** `seen` are the steps that an earlier recording has had. */
function recorder(folders: string[], seen: Set<string>) {
  const [control, to] = [new Folder().write({ order: '{}' }), scratch()];
  const preload = JSON.stringify(join(ROOT, 'test/faults/preload.cjs'));
  return {
    env: { NODE_OPTIONS: `--require ${preload}`, STOA_TEST_FAULT: control.path('order') },
    /** `note` is given back with the copies that are made from now on. */
    record: (note = 0) => control.write({ order: JSON.stringify({ copy: { folders, to, note } }) }),
    async finishEach(finish: (note: number, number: number) => Promise<void>) {
      const steps = readdirSync(to)
        .filter((name) => !seen.has(name) && seen.add(name))
        .map((name) => ({ copy: join(to, name), ...JSON.parse(readFileSync(join(to, name, 'step'), 'utf8')) }));
      const states = [...new Map(steps.map((step) => [stateOf(step.copy), step])).values()];
      process.stdout.write(`${steps.length} new steps leave ${states.length} states.\n`);
      expect(states.length).toBeGreaterThan(0);
      for (const [number, { copy, note, stack }] of states.entries()) {
        if ((number + fc.readConfigureGlobal().seed) % STRIDE > 0) continue;
        for (const [at, folder] of folders.entries()) {
          rmSync(folder, { recursive: true, force: true });
          execFileSync('cp', ['-a', join(copy, String(at)), folder]);
        }
        const failure = await finish(note, number).catch((error) => error);
        expect.soft(failure, `After a kill in ${stack}`).toBeUndefined();
      }
    },
  };
}

function readLoop(repo: Folder) {
  const path = filesUnder(repo.root).find((each) => /\/workflows\/\w{8}\/workflow\.json$/.test(each));
  return path && JSON.parse(repo.read(path.replace(/workflow\.json$/, 'loop.json')));
}

async function playHeadless(count: number, seen: Set<string>) {
  const { repo, env: client, args } = await scriptedLoop(count);
  const env = { ...client, XDG_STATE_HOME: scratch() };
  const { record, finishEach, env: recording } = recorder([repo.root, env.XDG_STATE_HOME], seen);
  record();
  expectRightEnd(repo, await stoa(repo.root, args, { env: { ...env, ...recording } }), count);
  await finishEach(async () => {
    const again = readLoop(repo) ? ['refine', 'run', '--continue', '--json'] : args;
    expectRightEnd(repo, await stoa(repo.root, again, { env }), count);
  });
}

async function playSession(count: number, seen: Set<string>) {
  // Each attempt is a round of its own here, so the small gain would be kept too.
  const script = SCRIPT.slice(1, count);
  const { repo } = costlyProject();
  const start = { arguments: `"make it cheap" ${MINIMIZE} ${GUARD} --max ${script.length - 1}` };
  const attempt = (call, number: number) => {
    const [action, files] = script[number];
    repo.write(files(repo));
    return call('recordIteration', { action });
  };
  const { env, record, finishEach } = recorder([repo.root], seen);
  const server = await connect(repo.root, { env, session: 'S' });
  record(-1);
  await server.call('startRefineLoop', start);
  for (const number of script.keys()) {
    record(number);
    await attempt(server.call, number);
  }
  await server.client.close();
  const best = script.findLast(([, , decision]) => decision === 'kept')[1](repo)['work.sh'];

  await finishEach(async (cutOff, number) => {
    // In turn, the session repeats the call that was cut off, or a new session takes the loop over.
    const session = number % 2 === 0 ? 'S' : 'T';
    const call = (tool: string, input = {}) => callInProcess(repo.root, tool, input, { session });
    const [open] = (await call('readFailureState')).workflows;
    if (!readLoop(repo)) await call('startRefineLoop', start);
    else if (open && (session === 'T' || cutOff < 0)) await call('resumeWorkflow', { id: open.id });
    else if (open) await call('recordIteration', { action: script[cutOff][0] });
    while (!readLoop(repo).end) await attempt(call, readLoop(repo).iterations.length);

    const { iterations, benchmark } = readLoop(repo);
    expect(iterations.map(({ action, attempt }) => [action, attempt.decision])).toEqual(
      script.map(([action, , decision]) => [action, decision]),
    );
    expect([benchmark.final.gain > 0, (await call('readFailureState')).workflows]).toEqual([true, []]);
    expect([repo.git('status', '--porcelain'), repo.read('work.sh')]).toEqual(['M work.sh', best]);
  });
}

describe.runIf(STRIDE > 0)('a loop comes to the right end after a kill at each step', () => {
  test.each([
    ['in a session', playSession],
    ['with three headless agents at once', playHeadless],
  ])('%s', async (_, play) => {
    // A short loop is quick to finish, and has most of the steps.
    const seen = new Set<string>();
    for (const count of [3, SCRIPT.length]) await play(count, seen);
  });
});
