// A loop with gains, a regression, a crash, a shrunken workload and a broken guard, and the end that it must come to.
import { expect } from 'vitest';
import { startClient } from '../support/client.ts';
import type { Agent } from '../support/model.ts';
import { Folder } from '../support/scratch.ts';
import { costlyProject, shrunken, subjectsOf, work } from './project.ts';

export const AUTHOR = /You do (?:the first draft|iteration (\d+))/;
export const RUN = ['refine', 'run', 'make it cheap', '--minimize', 'sh bench.sh', '--until', 'cmd: sh check.sh'];
export const BRANCH = 'stoa/make-it-cheap';

export const SCRIPT: [action: string, files: (folder: Folder) => object, decision: string][] = [
  ['A small gain', () => work(900), 'discarded'],
  ['A large gain', () => work(700), 'kept'],
  ['A regression', () => ({ ...work(1200), 'junk.sh': '' }), 'discarded'],
  ['A crash', () => ({ 'work.sh': 'exit 3' }), 'failed'],
  ['A smaller workload', shrunken, 'discarded'],
  ['Another gain', () => work(600), 'kept'],
  ['A wrong answer', () => work(1, 0), 'discarded'],
];

export const numberOf = (agent: Agent) => Number(AUTHOR.exec(agent.prompt)[1] ?? 0);
const folderOf = (agent: Agent) => new Folder(/working directory: (\/[^\\"]+)/i.exec(agent.context)[1]);

/** `count` is the number of attempts. */
export async function scriptedLoop(count = SCRIPT.length) {
  const { repo } = costlyProject();
  const client = await startClient(repo.root);
  const prompts: string[] = [];
  client.model.on(AUTHOR, (agent) => {
    const [action, files] = SCRIPT[numberOf(agent)];
    prompts[numberOf(agent)] = agent.prompt;
    folderOf(agent).write(files(folderOf(agent)));
    repo.write({ 'notes.txt': 'typed meanwhile\n' });
    return action;
  });
  return {
    repo,
    home: client.home,
    prompts,
    env: client.env,
    args: [...RUN, '--parallel', '3', '--max', String(count - 1), '--json'],
  };
}

export function expectRightEnd(repo: Folder, { code, stdout, stderr }, count = SCRIPT.length) {
  const script = SCRIPT.slice(0, count);
  const [subjects, cost] = count > 5 ? [['A large gain', 'Another gain'], 600] : [['A large gain'], 700];
  expect(code, stderr).toBe(0);
  const { iterations, objective } = JSON.parse(stdout);
  expect(iterations.map(({ action, decision }) => [action, decision])).toEqual(
    script.map(([action, , decision]) => [action, decision]),
  );
  expect(objective).toMatchObject({ baseline: 100_000, best: cost * 100, confirmed: true });
  expect(subjectsOf(repo, BRANCH)).toEqual(subjects);
  expect(repo.git('diff', '--name-only', 'main', BRANCH).trim()).toBe('work.sh');
  expect(repo.git('show', `${BRANCH}:work.sh`)).toContain(`cost=${cost}`);
  expect([repo.git('status', '--porcelain').trim(), repo.read('notes.txt')]).toEqual([
    'M notes.txt',
    'typed meanwhile\n',
  ]);
  expect([
    repo.git('worktree', 'list').trim().split('\n').length,
    repo.git('branch').trim().split('\n').length,
  ]).toEqual([1, 2]);
}
