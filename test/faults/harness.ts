// Plays a workflow through the real server, with one fault in each of its calls.
import { lstatSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import fc from 'fast-check';
import { expect } from 'vitest';
import { listFolder } from '../../mcp-server/src/platform/files.ts';
import { parseFrontMatter } from '../../mcp-server/src/platform/front-matter.ts';
import type { Call } from '../audit/support.ts';
import { connect } from '../support/product.ts';
import { Folder, makeRepo, ROOT, scratch } from '../support/scratch.ts';

export type Fault = 'kill' | 'full';

export interface Scenario {
  files: Record<string, string>;
  /** Calls that are never needed again once they have been answered. */
  once: RegExp;
  prepare?(repo: Folder, home: string): void;
  /** Goes from wherever the workflow stands to its end. `done` outlives a fault, as a model's context does. */
  play(call: Call, repo: Folder, done: Set<string>): Promise<void>;
  /** What an interrupted run must have in common with a clean one. */
  outcome(repo: Folder, call: Call): Promise<unknown>;
}

class Interrupted extends Error {}

/** Files and folders, but for git's objects. A lock's folder may vanish while another workflow runs. */
export function filesUnder(root: string, folder = ''): string[] {
  return listFolder(join(root, folder)).flatMap((name) => {
    const path = folder ? `${folder}/${name}` : name;
    const isWalked = name !== 'objects' && lstatSync(join(root, path), { throwIfNoEntry: false })?.isDirectory();
    return isWalked ? [path, ...filesUnder(root, path)] : [path];
  });
}

const isStaged = (path: string) => /\.stoa-[^/]*\.tmp/.test(path);

/** Every file that stoa keeps is whole. */
export function expectWholeFiles(...roots: string[]) {
  for (const root of roots) {
    for (const path of filesUnder(root).filter((each) => !isStaged(each))) {
      const text = () => readFileSync(join(root, path), 'utf8');
      if (/\.(json|sarif)$/.test(path)) expect(() => JSON.parse(text()), path).not.toThrow();
      if (path.includes('.failure-state')) expect(parseFrontMatter(text()).data.status, path).toBe('active');
      if (path.endsWith('.jsonl') && !path.startsWith('projects/'))
        expect(
          () =>
            text()
              .split('\n')
              .filter(Boolean)
              .map((line) => JSON.parse(line)),
          path,
        ).not.toThrow();
      if (!path.endsWith('.tsv')) continue;
      const widths = text()
        .split('\n')
        .map((line) => line.split('\t').length);
      expect([new Set(widths.slice(0, -1)).size, widths.at(-1)], path).toEqual([1, 1]);
    }
  }
}

export function litterIn(repo: Folder, home: string) {
  const paths = [...filesUnder(repo.root), ...filesUnder(home)];
  // A dead holder's lock in the private store is free, and is the same one for the next holder.
  const isLitter = (path: string) => isStaged(path) || /\.failure-state|\.lock\.|\.new$/.test(path);
  const records = paths.filter((path) => /^\.git\/stoa\/workflows\/\w{8}$/.test(path));
  return [...paths.filter(isLitter), ...records.filter((path) => !repo.has(`${path}/workflow.json`))];
}

/** Text without what differs between any two runs. */
export function timeless(text: string, repo: Folder) {
  return text
    .replaceAll(repo.root, '<root>')
    .replace(/\d{4}-\d\d-\d\d([T ][\d:.]+Z?)?/g, '<time>')
    .replace(/\b[0-9a-f]{7,40}\b/g, '<id>');
}

export function makeProject({ files, prepare }: Pick<Scenario, 'files' | 'prepare'>, parent = scratch()) {
  const repo = makeRepo(undefined, join(parent, 'shop'));
  repo.write(files).commit('Start', { date: '2026-01-01T00:00:00Z' });
  const home = scratch();
  prepare?.(repo, home);
  return { repo, home, env: { CLAUDE_CONFIG_DIR: home, XDG_STATE_HOME: home } };
}

/** Workers' names and ids differ from run to run. */
const keyOf = (tool: string, { worker: _worker, ended: _ended, id: _id, ...input }: Record<string, unknown>) =>
  `${tool} ${JSON.stringify(input)}`;

/** Beside a tool's input, a scenario may give `as`, the agent that calls, and `label`, to tell like calls apart. */
export function send(server, session: string, tool: string, { as, label: _, ...input }: Record<string, unknown> = {}) {
  return server.call(tool, input, { session, agentType: as });
}

interface Plan {
  kind?: Fault;
  /** The step at which a call fails, the first time that it is made. */
  stepFor?(key: string): number | undefined;
  /** Whether a new session takes over after a fault, or the same one goes on. */
  changesSession?: boolean;
}

async function run(scenario: Scenario, { kind, stepFor, changesSession }: Plan) {
  const { repo, home, env } = makeProject(scenario);
  const control = new Folder().write({ order: '{}' });
  const preload = `--require ${JSON.stringify(join(ROOT, 'test/faults/preload.cjs'))}`;
  const start = () =>
    connect(repo.root, { env: { ...env, NODE_OPTIONS: preload, STOA_TEST_FAULT: control.path('order') } });
  let server = await start();
  let [serial, session, isOver] = [0, 's0', false];
  const steps = new Map<string, number>();
  const answered = new Set<string>();
  const faults: string[] = [];

  const call: Call = async (tool, given: Record<string, unknown> = {}) => {
    const key = keyOf(tool, given);
    if (scenario.once.test(key)) expect(answered, 'an answered call was needed again').not.toContain(key);
    const at = steps.has(key) || isOver ? undefined : stepFor?.(key);
    control.write({ order: JSON.stringify({ kind, at, serial: serial++ }), 'order.log': '' });
    const result = await send(server, session, tool, given).catch((error) => error);
    const log = control.read('order.log').split('\n').slice(0, -1);
    if (!steps.has(key) && !isOver) steps.set(key, log.length);
    const struck = log.find((line) => line.startsWith('!'));
    if (struck) faults.push(`${key.slice(0, 90)} at ${at}: ${struck.replace(repo.root, '')}`);
    if (!(result instanceof Error)) {
      answered.add(key);
      return result;
    }
    if (!struck) throw result;
    if (kind === 'full') expect(result.message).toMatch(/the disk is full/);
    throw new Interrupted();
  };

  try {
    for (let hasFailed = false; !isOver; hasFailed = true) {
      try {
        if (hasFailed && changesSession) {
          session = `s${serial}`;
          for (const { id } of (await call('readFailureState')).workflows) await call('resumeWorkflow', { id });
        }
        await scenario.play(call, repo, answered);
        isOver = true;
      } catch (error) {
        if (!(error instanceof Interrupted)) throw error;
        expectWholeFiles(repo.root, home);
        // The order was for one call, and must not strike the next server as it starts.
        control.write({ order: '{}' });
        if (kind === 'kill') server = await start();
      }
    }
    const outcome = await scenario.outcome(repo, call);
    // Nothing stands in the way of the next workflow, whose start also clears away an ended one's state file.
    await call('startRefineLoop', { arguments: 'Go on --until "cmd: true"', label: 'next' });
    await call('clearFailureState');
    expectWholeFiles(repo.root, home);
    return { steps, faults, outcome, litter: litterIn(repo, home) };
  } catch (error) {
    throw new Error(`${error.message}\nAfter these faults:\n${faults.join('\n')}`, { cause: error });
  } finally {
    await server.client.close();
  }
}

/** One run for each of these steps of a call, with a kill there and no other fault. */
export async function expectSameEndAfter(scenario: Scenario, call: string, steps: number[]) {
  const clean = await run(scenario, {});
  for (const step of steps) {
    const { faults, outcome } = await run(scenario, {
      kind: 'kill',
      stepFor: (key) => (key === call ? step : undefined),
    });
    expect(faults).toHaveLength(1);
    expect(outcome, faults[0]).toEqual(clean.outcome);
  }
}

const USUAL_STEPS = 10;

/**
 * Compares runs that have faults with a clean one. In the suite that is one run, with a fault in a few of
 * its calls. With STOA_TEST_FAULT_ROUNDS=n it is n runs with a fault in every call, each at another step.
 */
export async function expectSameEnd(scenario: Scenario, kind: Fault) {
  const rounds = Number(process.env.STOA_TEST_FAULT_ROUNDS ?? 0);
  const { seed } = fc.readConfigureGlobal();
  const clean = await run(scenario, {});
  const writing = [...clean.steps].filter(([, count]) => count > 0).map(([key]) => key);
  const [few] = fc.sample(fc.shuffledSubarray(writing, { minLength: Math.min(5, writing.length) }), { numRuns: 1 });
  const struck: string[] = [];
  for (let round = 0; round < Math.max(1, rounds); round++) {
    const stepFor = (key: string) => {
      if (!rounds && kind === 'kill' && !few.slice(0, 5).includes(key)) return undefined;
      const count = clean.steps.get(key) ?? USUAL_STEPS;
      return (seed + round + [...key].reduce((sum, letter) => sum + letter.charCodeAt(0), 0)) % count;
    };
    const { faults, outcome, litter } = await run(scenario, {
      kind,
      stepFor,
      changesSession: (seed + round) % 2 === 1,
    });
    const story = `Round ${round}, after these faults:\n${faults.join('\n')}\n`;
    expect.soft(outcome, story).toEqual(clean.outcome);
    expect.soft(litter, story).toEqual([]);
    struck.push(...faults);
  }
  expect(struck.length).toBeGreaterThan(0);
  if (rounds)
    process.stdout.write(
      `${struck.length} faults (${kind}); a call has up to ${Math.max(...clean.steps.values())} steps.\n`,
    );
}
