import { describe, expect, test } from 'vitest';
import { agentOfBranch } from '../../mcp-server/src/audit/team/contributors/conventions.ts';
import { contributorsSection, readTeam } from '../../mcp-server/src/audit/team/contributors/index.ts';
import { callInProcess } from '../support/in-process.ts';
import { Folder, makeRepo, scratch } from '../support/scratch.ts';
import { at, buildAgentHistory, TASKS, workOnBranch } from './agent-history.ts';

async function infer(root: string) {
  const section = contributorsSection(await readTeam(root));
  return {
    ...section,
    labels: section.agent_assignments.map(({ agent_label }) => agent_label).sort(),
    evidence: section.inference_evidence.join('\n'),
  };
}

/** One commit for each `[author, message]`, a day apart. */
function historyOf(commits: [string, string?][]) {
  const repo = makeRepo();
  commits.forEach(([author, message = 'Work'], index) => {
    repo.write({ [`f${index}.js`]: `${index}\n` }).commit(message, { author, date: at(index * 1440) });
  });
  return repo;
}

function twoBranches(names: string[], mergeFlags?: string[]) {
  const repo = makeRepo({ 'README.md': 'x\n' });
  for (const [index, branch] of names.entries())
    workOnBranch(repo, { branch, message: 'Work', files: { [`f${index}.js`]: 'x\n' } });
  if (mergeFlags) for (const branch of names) repo.git('merge', '-q', '--no-edit', ...mergeFlags, branch);
  return repo;
}

describe('identities', () => {
  test.each([
    ['with a name', 'Ann <ann@work.test> <ann@home.test>\n'],
    ['without one', '<ann@work.test> <ann@home.test>\n'],
    ['saved on Windows', 'Ann <ann@work.test> <ANN@home.test>\r\n\r\n'],
  ])('two addresses joined by a .mailmap line %s are one contributor', async (_, mailmap) => {
    const repo = historyOf([['Ann <ann@work.test>'], ['nightowl <ann@home.test>']]);
    expect((await infer(repo.root)).labels).toEqual(['Ann', 'nightowl']);
    const found = await infer(repo.write({ '.mailmap': mailmap }).root);
    expect(found).toMatchObject({ labels: ['Ann'], inference_confidence: 'high', parallel_work_detected: false });
    expect(found.evidence).toContain('.mailmap');
  });

  test('agents behind one address stay apart, and spellings of one name are joined', async () => {
    const names = ['shop/crew/max', 'max', 'nux', 'Ann Lee', 'Ann Lee', 'annlee', 'agent 1 1', 'agent 11'];
    const found = await infer(historyOf(names.map((name) => [`${name} <one@example.test>`])).root);
    expect(found.labels).toEqual(['Ann Lee', 'agent 1 1', 'agent 11', 'max', 'nux']);
    expect(found.evidence).toContain('5 names share the address');
    expect(found.inference_confidence).toBe('medium');
  });

  test('a person is not taken for the agent whose short name is spelt like theirs', async () => {
    const agent = ['shop/crew/max', 'shop/crew/max', 'max'].map((name) => [`${name} <one@example.test>`]);
    const found = await infer(historyOf([...agent, ['Max <max@example.test>']]).root);
    expect(found.labels).toEqual(['Max', 'shop/crew/max']);
  });

  test('bots that do chores are set apart, and bots that write code are not', async () => {
    const found = await infer(
      historyOf([['Ann <a@x.test>'], ['dependabot[bot] <d@x.test>'], ['claude[bot] <c@x.test>']]).root,
    );
    expect(found.labels).toEqual(['Ann', 'claude[bot]']);
    expect(found.evidence).toMatch(/Set apart.*dependabot\[bot\] \(1 commit\)/);
  });

  test('a coding agent as co-author is evidence, not a contributor', async () => {
    const found = await infer(historyOf([['Ann <a@x.test>', 'Work\n\nCo-Authored-By: Claude <n@x.test>']]).root);
    expect(found).toMatchObject({ labels: ['Ann'], inference_confidence: 'medium' });
    expect(found.evidence).toContain('on 1 commit name Claude');
  });
});

describe('one identity', () => {
  const solo = (messages: string[]) => historyOf(messages.map((message) => ['Ann <a@x.test>', message]));

  test('is never split by ticket numbers, and keeps its first commit', async () => {
    const found = await infer(solo(['Initial commit', 'fix(#12): a', 'SHOP-13 b', 'feat(task-14): c', 'task 15']).root);
    expect(found).toMatchObject({ labels: ['Ann'], inference_confidence: 'high' });
    expect(found.agent_assignments[0].commit_count).toBe(5);
  });

  test('is split by orchestrator task ids, with low confidence', async () => {
    const planka = '1620748987499808405_sub_2';
    const messages = [
      'Initial commit',
      `feat(task-${'a'.repeat(32)}): a`,
      `docs(task-${planka}): b`,
      `c\n\nTask-Id: ${'A'.repeat(32)}`,
    ];
    const found = await infer(solo(messages).root);
    expect(found).toMatchObject({ labels: [`task-${planka}`, 'task-aaaaaaaa'], inference_confidence: 'low' });
    expect(found.agent_assignments.map(({ commit_count, phase }) => [commit_count, phase])).toEqual([
      [2, 'build'],
      [1, 'design'],
    ]);
  });

  test('is not split when other names carry task ids too', async () => {
    const commits = ['Ann', 'Ann', 'Bo'].map((name, index) => [
      `${name} <${name}@x.test>`,
      `feat(task-${String(index).repeat(32)}): x`,
    ]);
    expect((await infer(historyOf(commits).root)).labels).toEqual(['Ann', 'Bo']);
  });

  test.each([[['--no-ff']], [[]]])('is split by agent branches, merged with %j', async (flags) => {
    const found = await infer(twoBranches(['agent-1', 'agent-2'], flags).root);
    expect(found).toMatchObject({ labels: ['Test', 'agent-1', 'agent-2'], parallel_work_detected: true });
    expect(found.inference_confidence).toBe('medium');
  });

  test.each([
    ['merged', ['login', 'search'], [], 'medium'],
    ['unmerged', ['login', 'search'], undefined, 'medium'],
    ['unmerged agent', ['agent/a', 'agent/b'], undefined, 'low'],
  ])('on two %s branches is not called one with certainty', async (_, names, flags, confidence) => {
    expect(await infer(twoBranches(names, flags).root)).toMatchObject({
      inferred_count: 1,
      inference_confidence: confidence,
    });
  });

  test.each([
    ['marcus/agent_unicorn_1_3', 'agent_unicorn_1_3'],
    ['agent/ada/login', 'agent/ada'],
    ['feature/agent-2-login', 'agent-2'],
    ['worker-b', 'worker-b'],
    ['agent-retry-logic', undefined],
    ['fix/worker-pool', undefined],
    ['SHOP-12', undefined],
  ])('the branch %s belongs to %s', (branch, agent) => expect(agentOfBranch(branch)).toBe(agent));
});

describe('a Marcus run', () => {
  test("groups spawns by template and sets the orchestrator's commits apart", async () => {
    const { repo, commits } = buildAgentHistory();
    const found = await infer(repo.root);
    expect(found).toMatchObject({ inferred_count: 3, inference_confidence: 'high', parallel_work_detected: true });
    expect(found.agent_assignments[0]).toMatchObject({
      agent_label: 'Unicorn Developer 1',
      agent_ids: [TASKS.store.agentId, TASKS.cli.agentId],
      task_ids: [TASKS.store.id, TASKS.cli.id],
      commits: [commits.cli.slice(0, 10), commits.store.slice(0, 10)],
      files_touched: ['src/format.js', 'src/main.js', 'src/store.js'],
    });
    expect(found.agent_assignments.map(({ phase }) => phase)).toEqual(['build', 'build', 'test']);
    expect(found.evidence).toContain('Marcus (6 commits)');
  });

  test('under one identity is split by its branches, even once they are deleted', async () => {
    const { repo } = buildAgentHistory(scratch(), { sharedIdentity: true });
    repo.git('branch', '-D', ...Object.values(TASKS).map(({ agentId }) => `marcus/${agentId}`));
    expect((await infer(repo.root)).labels).toEqual(['agent_unicorn_1', 'agent_unicorn_2', 'agent_unicorn_3']);
  });
});

describe('odd histories', () => {
  test('a folder outside git, or with no commit, has no contributors and says why', async () => {
    for (const { root } of [new Folder(), makeRepo()]) {
      const found = await infer(root);
      expect(found).toMatchObject({ inferred_count: 0, inference_confidence: 'low' });
      expect(found.evidence).toContain('no git history');
    }
  });

  test('a subfolder counts only those who changed it, whatever its files are called', async () => {
    const repo = historyOf([['Ann <a@x.test>']]);
    repo
      .write({ 'app/\nödd "name".js': 'x\n', 'app/-b.js': 'y\n' })
      .commit('Work\n\n\x1e\x01', { author: 'Bo <b@x.test>' });
    repo.commit('Nothing', { author: 'Cy <c@x.test>' });
    expect((await infer(repo.path('app'))).agent_assignments).toMatchObject([
      { agent_label: 'Bo', files_touched: ['\nödd "name".js', '-b.js'] },
    ]);
    expect((await infer(repo.root)).labels).toEqual(['Ann', 'Bo', 'Cy']);
  });
});

describe('a person and their coding agent', () => {
  const CLAUDE = 'Claude <noreply@anthropic.com>';

  test('are one contributor, unless other people work there too', async () => {
    const alone = await infer(historyOf([[CLAUDE], [CLAUDE], ['Ann <a@x.test>']]).root);
    expect(alone.labels).toEqual(['Ann']);
    expect(alone.evidence).toMatch(
      /one person and their coding agent[\s\S]*2 of 3 commits were written with a coding agent/,
    );
    const team = await infer(historyOf([[CLAUDE], ['Ann <a@x.test>'], ['Bo <b@x.test>']]).root);
    expect(team.labels).toEqual(['Ann', 'Bo', 'Claude']);
  });

  test('are not seen in a person who is called Claude', async () => {
    const found = await infer(historyOf([['Claude <claude@x.test>'], ['Ann <a@x.test>']]).root);
    expect(found.labels).toEqual(['Ann', 'Claude']);
    expect(found.evidence).not.toContain('coding agent');
  });

  test("work on claude/* branches is the agent's, and splits no name", async () => {
    const repo = historyOf([['Ann <a@x.test>']]);
    for (const branch of ['claude/login-x7Q', 'claude/cart-9Lm']) {
      repo.git('checkout', '-q', '-b', branch);
      repo.write({ [`${branch}.js`]: 'one();\ntwo();\n' }).commit('Work', { author: 'Ann <a@x.test>' });
      repo.git('checkout', '-q', 'main');
      repo.git('merge', '-q', '--no-ff', '-m', `Merge pull request #1 from ann/${branch}`, branch);
    }
    expect((await infer(repo.root)).labels).toEqual(['Ann']);
    const { agent_assistance } = await callInProcess(repo.root, 'analyzeContribution');
    expect(agent_assistance).toMatchObject({ agents: ['Claude'], commit_count: 2, commits_total: 5, blamed_lines: 4 });
  });
});

test.each([
  [['Ann Müller', 'Annika Mueller', 'A. Muller', 'Müller, Ann', 'amuller'], 1],
  [['Ann Lee', 'Ann Park', 'ann'], 3],
  [['Ann Lee', 'Bo Lee'], 2],
  [['Agent A', 'Agent Alpha', 'agent'], 3],
])('%j at one address are %i', async (names, count) => {
  expect((await infer(historyOf(names.map((name) => [`${name} <one@x.test>`])).root)).labels).toHaveLength(count);
});
