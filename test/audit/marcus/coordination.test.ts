import { readFileSync } from 'node:fs';
import fc from 'fast-check';
import { expect, test } from 'vitest';
import { analyzeGraph } from '../../../mcp-server/src/audit/marcus/coordination/graph.ts';
import { measureCoordination } from '../../../mcp-server/src/audit/marcus/coordination/measure.ts';
import { call, connect, stoa } from '../../support/product.ts';
import { Folder } from '../../support/scratch.ts';
import { type Card, MarcusHome, PROJECT_ID, useEnv } from './databases.ts';

/** A run folder, with Marcus's databases for it. */
function run(cards: Card[], { files = {}, ...options } = {}) {
  const home = new MarcusHome().fill(cards, options);
  const folder = new Folder(home.path('runs/one'));
  folder.write({
    'project_info.json': JSON.stringify({ project_id: PROJECT_ID }),
    'implementation/a.txt': '',
    ...files,
  });
  const root = folder.path('implementation');
  const env = { MARCUS_DB: home.marcusDb };
  useEnv(env);
  return { home, root, env, measure: () => measureCoordination(root, {}) };
}

const causes = (section) => section.coordination_failures.map(({ root_cause }) => root_cause);
const graphOf = (needs: Record<string, string>) =>
  analyzeGraph(Object.entries(needs).map(([id, others]) => ({ id, dependsOn: [...others], isWork: true, spans: [] })));

const DIAMOND: Card[] = [
  { id: 'a', agentId: 'one', start: 0, end: 10 },
  { id: 'b', agentId: 'one', needs: ['a'], start: 10, end: 40 },
  { id: 'c', agentId: 'two', needs: ['a'], start: 10, end: 20 },
  { id: 'd', agentId: 'two', needs: ['b', 'c'], start: 45, end: 50 },
];

test('a diamond has the figures that were worked out on paper', () => {
  const elsewhere = { id: 'z', project: 'another', agentId: 'stranger', start: 0, end: 500 };
  expect(run([...DIAMOND, elsewhere]).measure()).toMatchObject({
    source: 'kanban_db',
    dag_shape: 'diamond',
    critical_path: ['a', 'b', 'd'],
    critical_path_length: 3,
    max_parallel_width: 2,
    actual_parallel_tasks: 2,
    total_task_minutes: 55,
    critical_path_minutes: 45,
    wall_clock_minutes: 50,
    time_wasted_minutes: 5,
    theoretical_speedup: 1.22,
    actual_speedup: 1.1,
    agents_available: 2,
    agents_productive: 2,
    agent_utilization: [
      {
        agent_id: 'one',
        tasks_completed: 2,
        active_minutes: 40,
        idle_minutes_by_reason: { unexplained: 5, no_tasks: 5 },
      },
      {
        agent_id: 'two',
        tasks_completed: 2,
        active_minutes: 15,
        idle_minutes: 35,
        idle_reason: 'blocked_by_dependency',
      },
    ],
    coordination_failures: [],
    notes: [],
  });
});

test.each([
  ['linear_chain', 1, 3, { a: '', b: 'a', c: 'ab' }],
  ['wide_fan_out', 3, 2, { a: '', b: 'a', c: 'a', d: 'a' }],
  ['wide_fan_out', 3, 1, { a: '', b: '', c: '' }],
  ['balanced_tree', 4, 3, { a: '', b: 'a', c: 'a', d: 'b', e: 'b', f: 'c', g: 'c' }],
  // No level of this graph holds three tasks, yet c, e and f can run together.
  ['wide_fan_out', 3, 2, { a: '', c: '', e: 'a', f: 'a' }],
  ['unknown', 1, 1, { a: '' }],
  ['unknown', 2, 3, { a: 'b', b: 'a', c: 'a', d: '' }],
])('%s of width %i and depth %i', (shape, width, depth, needs) => {
  expect(graphOf(needs)).toMatchObject({ shape, width, depth });
});

test('the width and the cycles of any graph are those that trying every subset finds', () => {
  const ids = [...'abcdefghi'];
  const edges = fc.array(fc.tuple(fc.constantFrom(...ids), fc.constantFrom(...ids)), { maxLength: 14 });
  fc.assert(
    fc.property(edges, (pairs) => {
      const needs = Object.fromEntries(ids.map((id) => [id, pairs.flatMap(([a, b]) => (a === id ? b : [])).join('')]));
      const reaches = new Set(pairs.map(([a, b]) => a + b));
      for (const via of ids)
        for (const a of ids) for (const b of ids) if (reaches.has(a + via) && reaches.has(via + b)) reaches.add(a + b);
      const subsets = Array.from({ length: 2 ** ids.length }, (_, mask) => ids.filter((_id, bit) => mask & (1 << bit)));
      const free = subsets.filter((set) => set.every((a) => set.every((b) => a === b || !reaches.has(a + b))));
      const graph = graphOf(needs);
      expect(graph.width).toBe(Math.max(...free.map((set) => set.length)));
      expect(
        graph.cycles
          .flat()
          .map(({ id }) => id)
          .sort(),
      ).toEqual(ids.filter((id) => reaches.has(id + id)));
    }),
  );
});

test('a chain of 3,000 tasks is measured, and its answer fits in a tool result', async () => {
  const chain = Array.from({ length: 3000 }, (_, n) => ({
    id: `t${n}`,
    agentId: 'one',
    needs: n ? [`t${n - 1}`] : [],
    start: n,
    end: n + 1,
  }));
  const { root, env } = run(chain);
  const section = await call(root, 'analyzeCoordination', {}, { env });
  expect(section).toMatchObject({ critical_path_length: 3000, max_parallel_width: 1, tasks_total: 3000 });
  expect(section.notes).toContain('tasks lists the first 30 of 3000.');
  expect(JSON.stringify(section).length).toBeLessThan(20_000);
});

test('cycles, dangling dependencies and stuck tasks are findings', () => {
  const cards: Card[] = [
    { id: 'a', agentId: 'one', start: 0, end: 30 },
    { id: 'b', status: 'todo', needs: ['c'] },
    { id: 'c', status: 'todo', needs: ['b'] },
    { id: 'd', status: 'todo', needs: ['ghost'] },
    {
      id: 'e',
      status: 'blocked',
      agentId: 'two',
      comments: [[10, '🚫 BLOCKER (HIGH): needs API_KEY=abc123xyz\u0007']],
    },
  ];
  const section = run(cards, { files: { 'experiment_complete.json': '{}' } }).measure();
  expect(causes(section)).toEqual([
    'dependency_cycle',
    'task_stuck',
    'idle_agent',
    'dangling_dependency',
    'task_never_started',
    'no_parallelism',
  ]);
  expect(section.coordination_failures[1]).toEqual({
    failure: '"e" was left blocked',
    evidence: 'Task e, held by two: 🚫 BLOCKER (HIGH): needs API_KEY=[masked]',
    duration_minutes: 20,
    root_cause: 'task_stuck',
    fixable: true,
  });
  expect(section.lowest_score_because).toBe('"b", "c" depend on one another');
});

test('a task in progress is not stuck for good while the run goes on', () => {
  const section = run([...DIAMOND, { id: 'e', status: 'in_progress', agentId: 'three' }]).measure();
  expect(section.coordination_failures[0].failure).toBe('"e" is still in progress');
  expect(section.lowest_score_because).toBeUndefined();
});

test('subtasks take their parent’s place, and design tasks that were created done are no work', () => {
  const cards: Card[] = [
    { id: 'design', agentId: 'Marcus' },
    { id: 'first', agentId: 'one', needs: ['design'], start: 0, end: 5 },
    { id: 'p', needs: ['first'] },
    { id: 'last', agentId: 'one', needs: ['p'], start: 25, end: 30 },
  ];
  const subtasks: Card[] = [
    { id: 'p_sub_1', parent: 'p', agentId: 'one', start: 5, end: 15 },
    { id: 'p_sub_2', parent: 'p', agentId: 'two', needs: ['p'], start: 5, end: 25 },
    { id: 'q_sub_1', parent: 'of another project', agentId: 'stranger' },
  ];
  expect(run(cards, { subtasks }).measure()).toMatchObject({
    tasks_total: 4,
    agents_available: 2,
    critical_path: ['first', 'p_sub_2', 'last'],
    max_parallel_width: 2,
    coordination_failures: [],
  });
});

test('without an outcome a task is timed from its first progress comment, and that is said', () => {
  const comments = [
    [4, '📊 Progress: 25% - assigned the ids'],
    [8, '📊 Progress: 75% - more'],
  ];
  const section = run([
    { id: 'a', agentId: 'one', end: 10, comments },
    { id: 'b', agentId: 'one' },
  ]).measure();
  expect(section.tasks).toMatchObject([{ minutes: 6, timing_source: 'progress_comments' }, { timing_source: 'none' }]);
  expect(section.notes).toEqual([
    expect.stringContaining('1 task timed from the first progress'),
    expect.stringContaining('1 task with no known times'),
  ]);
});

test('spawns count as their template, and an agent that was started and did nothing counts too', () => {
  const cards = DIAMOND.map((card, index) => ({
    ...card,
    agentId: `agent_unicorn_${card.agentId === 'one' ? 1 : 2}_${index}`,
  }));
  const files = { 'prompts/agent_unicorn_3_9.txt': '', 'prompts/project_creator.txt': '' };
  const section = run(cards, { files }).measure();
  expect(section).toMatchObject({
    agents_available: 3,
    agents_productive: 2,
    lowest_score_because: 'agent_unicorn_3 finished no task',
  });
});

test('a lost lease is idle time of the agent that lost it', () => {
  const comments = [[12, '⚠️ **TASK RECOVERED FROM AGENT two**\n\n- Progress: 10%\n- Time spent: 12.0 minutes']];
  const section = run([
    { id: 'a', agentId: 'one', start: 0, end: 12 },
    { id: 'b', agentId: 'one', start: 12, end: 20, comments },
  ]).measure();
  expect(section.agent_utilization[1]).toMatchObject({
    agent_id: 'two',
    idle_reason: 'lease_expired',
    idle_minutes_by_reason: { lease_expired: 12, no_tasks: 8 },
  });
  expect(causes(section)).toContain('lease_expired');
});

test('the project is found on a parallel board, under either spelling of its id, and no board is changed', () => {
  const cards = DIAMOND.map((card) => ({ ...card, project: PROJECT_ID.replaceAll('-', '') }));
  const { home, measure } = run(cards, { board: 'kanban_parallel_2.db' });
  home.write({ 'data/kanban.db': 'not a database, though long enough for a header'.repeat(9) });
  const before = readFileSync(home.path('data/kanban_parallel_2.db'));
  expect(measure().tasks_total).toBe(4);
  expect(readFileSync(home.path('data/kanban_parallel_2.db'))).toEqual(before);
});

test('without marcus.db or with a broken subtask file, the graph is still measured', () => {
  const { home, measure } = run(DIAMOND);
  home.write({ 'data/marcus.db': null, 'data/marcus_state/subtasks.json': '{"subtasks": ' });
  const section = measure();
  expect(section).toMatchObject({ critical_path_length: 3, max_parallel_width: 2 });
  expect(section).not.toHaveProperty('actual_speedup');
  expect(section.notes.join('\n')).toMatch(/Subtasks are left out: .* not valid JSON.*marcus.db does not exist/s);
});

test('a named board needs an id only when it holds several projects, and an id is never SQL', async () => {
  const { call: ask } = await connect(new Folder().root);
  const one = new MarcusHome().fill(DIAMOND);
  expect((await ask('analyzeCoordination', { kanbanDb: one.kanbanDb })).actual_speedup).toBe(1.1);
  const two = new MarcusHome().fill([...DIAMOND, { id: 'z', project: 'other' }]);
  await expect(ask('analyzeCoordination', { kanbanDb: two.kanbanDb })).rejects.toThrow(
    /one of these: other \(notes, 1 task\), 0f1e/,
  );
  await expect(ask('analyzeCoordination', { kanbanDb: two.kanbanDb, projectId: "' OR 1=1 --" })).rejects.toThrow(
    /No task of project/,
  );
  await expect(ask('analyzeCoordination', { kanbanDb: two.marcusDb })).rejects.toThrow(/outside this project/);
  await expect(ask('analyzeCoordination')).rejects.toThrow(/No kanban.db was found/);
});

test('stoa audit coordination prints the figures, and a refusal exits 1', async () => {
  const { root, home, env } = run(DIAMOND.map((card) => ({ ...card, name: `Task\n${card.id}\u001b[2J` })));
  const { stdout } = await stoa(root, ['audit', 'coordination'], { env });
  expect(stdout).toContain('Speed-up       1.10× actual, 1.22× theoretical');
  expect(stdout).toMatch(/^Task c +two +10 min +░+$/m);
  expect(JSON.parse((await stoa(home.root, ['audit', 'coordination', root, '--json'], { env })).stdout).dag_shape).toBe(
    'diamond',
  );
  home.sql(home.kanbanDb, 'DROP TABLE tasks');
  expect(await stoa(root, ['audit', 'coordination'], { env })).toMatchObject({
    code: 1,
    stderr: expect.stringContaining('has no table tasks'),
  });
});
