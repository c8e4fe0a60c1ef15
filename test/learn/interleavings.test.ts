// The pipeline against a simple model of its rules, in two copies of the modules and in real processes.
import fc from 'fast-check';
import { afterEach, expect, test, vi } from 'vitest';
import { call, connect } from '../support/product.ts';
import { Folder, makeRepo } from '../support/scratch.ts';
import { finish, headerOf, type Item, manifestOf, noteFor } from './project.ts';

// After `writesLeft` more writes the process is as good as dead: it writes nothing further, and only its lock goes.
const life = vi.hoisted(() => ({ writesLeft: Infinity }));
vi.mock('node:fs', async (original) => {
  const fs = await original<typeof import('node:fs')>();
  const mortal = (name: string) => [
    name,
    (...args) => {
      // A lock is staged as a folder, and renamed into place.
      const isLock = /\.lock|\.tmp\//.test(`${args[0]} ${name === 'renameSync' ? args[1] : ''}`);
      if (!isLock && life.writesLeft-- <= 0) throw new Error('Killed');
      return fs[name](...args);
    },
  ];
  const writers = ['writeFileSync', 'writeSync', 'renameSync', 'rmSync', 'appendFileSync'];
  return { ...fs, ...Object.fromEntries(writers.map(mortal)) };
});
afterEach(() => vi.restoreAllMocks());

/** With a memory of its own, as another process has. */
async function newProcess() {
  vi.resetModules();
  const { learn } = await import('../../mcp-server/src/learn/index.ts');
  const { readEntries } = await import('../../mcp-server/src/learn/queue/store/run-state.ts');
  const { liveClaims } = await import('../../mcp-server/src/learn/queue/store/runtime.ts');
  const { findRun } = await import('../../mcp-server/src/learn/runners/runs.ts');
  await import('../../mcp-server/src/learn/modes/understand/mode.ts');
  return ({ root }: Folder) => {
    const project = { root, gitDir: null };
    const context = {
      project,
      cwd: root,
      caller: { via: 'cli' },
      signal: new AbortController().signal,
      progress() {},
    };
    return {
      async call(name: string, input = {}) {
        const tool = learn.tools.find((each) => each.name === name);
        return tool.handler(tool.input.parse(input), context);
      },
      saved() {
        const claims = liveClaims(project);
        return readEntries(findRun(project)).entries.map(({ id, path, mark }) => {
          const holders = claims.filter(({ entryId }) => entryId === id && mark === '[ ]').map(({ worker }) => worker);
          return { path, mark, holders };
        });
      },
    };
  };
}

const FILES = ['a.txt', 'b.txt'];
const ROOT = './';
const path = fc.constantFrom(...FILES, ROOT);
const worker = fc.constantFrom('w1', 'w2', 'w3');
const action = fc.oneof(
  { weight: 4, arbitrary: fc.record({ do: fc.constant('claim'), worker, limit: fc.integer({ min: 1, max: 3 }) }) },
  { weight: 6, arbitrary: fc.record({ do: fc.constant('submit'), pick: fc.nat(), honest: fc.nat(4).map(Boolean) }) },
  { weight: 1, arbitrary: fc.record({ do: fc.constant('intrude'), path }) },
  { weight: 6, arbitrary: fc.record({ do: fc.constant('review'), pick: fc.nat(), accept: fc.nat(4).map(Boolean) }) },
  { weight: 1, arbitrary: fc.record({ do: fc.constant('expire') }) },
  { weight: 1, arbitrary: fc.record({ do: fc.constant('edit'), path: fc.constantFrom(...FILES) }) },
  { weight: 2, arbitrary: fc.record({ do: fc.constant('refresh') }) },
);
const killAfter = fc.oneof({ weight: 3, arbitrary: fc.constant(null) }, { weight: 1, arbitrary: fc.nat(9) });
const step = fc.record({ action, side: fc.nat(1), killAfter });

test('no interleaving loses a file, holds one twice or accepts one unvalidated', async () => {
  const processes = [await newProcess(), await newProcess()];
  const realNow = Date.now;
  let ahead = 0;
  vi.spyOn(Date, 'now').mockImplementation(() => realNow() + ahead);
  const reached = new Set<string>();

  const play = async (steps) => {
    const repo = new Folder().write({
      ...Object.fromEntries(FILES.map((name) => [name, `${name}\n`])),
      '.stoa.json': '{"learn": {"parkAfter": 9}}',
    });
    const sides = processes.map((start) => start(repo));
    await sides[0].call('lockManifest', { scope: ['*.txt'] });
    const model = new Map([...FILES, ROOT].map((name) => [name, { mark: '[ ]', holders: [], stale: false }]));
    const expected = () => [...model].map(([name, { mark, holders }]) => ({ path: name, mark, holders }));
    // Every claim ever given, so that workers also submit what they no longer hold.
    const given: { worker: string; item: Item }[] = [];

    const actions = {
      async claim({ worker, limit }, side) {
        const isReady = (name: string) => name !== ROOT || FILES.every((file) => model.get(file).mark === '[x]');
        const free = [...model].filter(
          ([name, { mark, holders, stale }]) => mark === '[ ]' && holders.length === 0 && !stale && isReady(name),
        );
        const { items } = await side.call('claimWork', { worker, limit });
        expect(items).toHaveLength(Math.min(limit, free.length));
        for (const item of items) {
          expect(free.map(([name]) => name)).toContain(item.source_path);
          model.get(item.source_path).holders = [worker];
          given.unshift({ worker, item });
        }
      },
      async submit({ pick, honest }, side) {
        const { worker, item } = given[pick % Math.min(given.length, 4)] ?? {};
        const entry = model.get(item?.source_path);
        const submit = () => side.call('submitWork', { worker, sourceId: item.source_id });
        if (!entry) return;
        if (entry.holders[0] !== worker) return expect(submit()).rejects.toThrow(/holds no claim|Killed/);
        const newest = given.find((each) => each.item.source_path === item.source_path).item;
        const alive = life.writesLeft;
        life.writesLeft = Infinity;
        repo.write({ [item.target_artifact]: honest ? noteFor(newest) : `${headerOf(newest)}\nTODO\n` });
        life.writesLeft = alive;
        if (entry.stale || honest) entry.holders = [];
        if (honest && !entry.stale) entry.mark = '[_]';
        expect((await submit()).mark).toBe(entry.mark);
      },
      intrude: ({ path }, side) =>
        expect(side.call('submitWork', { worker: 'nobody', sourceId: path })).rejects.toThrow(/holds no claim/),
      async review({ pick, accept }, side) {
        const waiting = [...model].filter(([, { mark }]) => mark === '[_]');
        const [name, entry] = waiting[pick % waiting.length] ?? [...model][pick % model.size];
        const review = () => side.call('reviewWork', { sourceId: name, accept, reason: 'It is wrong.' });
        if (entry.mark === '[ ]') return expect(review()).rejects.toThrow(/nothing was submitted|Killed/);
        if (!entry.stale) entry.mark = accept ? '[x]' : '[ ]';
        expect((await review()).mark).toBe(entry.mark);
      },
      expire() {
        ahead += 31 * 60_000;
        for (const entry of model.values()) entry.holders = [];
      },
      edit({ path }) {
        life.writesLeft = Infinity;
        repo.write({ [path]: `${repo.read(path)}more\n` });
        model.get(path).stale = true;
      },
      async refresh(_, side) {
        const stale = [...model.values()].filter((entry) => entry.stale);
        for (const entry of stale.length > 0 ? [...stale, model.get(ROOT)] : [])
          Object.assign(entry, { mark: '[ ]', holders: [], stale: false });
        await side.call('refreshManifest');
      },
    };

    for (const { action, side, killAfter } of steps) {
      const before = structuredClone(expected());
      life.writesLeft = killAfter ?? Infinity;
      const killed = await Promise.resolve()
        .then(() => actions[action.do](action, sides[side]))
        .then(
          () => false,
          (error) => (error.message === 'Killed' ? true : Promise.reject(error)),
        )
        .finally(() => Object.assign(life, { writesLeft: Infinity }));
      const saved = sides[1 - side].saved();
      if (killed) {
        reached.add(`killed in ${action.do}`);
        // Each entry is as it was, or as it would have become.
        for (const [at, entry] of saved.entries()) expect([before[at].mark, expected()[at].mark]).toContain(entry.mark);
        if (action.do === 'refresh') await sides[side].call('refreshManifest');
        else for (const { path, mark, holders } of saved) Object.assign(model.get(path), { mark, holders });
      }
      expect(sides[1 - side].saved()).toEqual(expected());
      for (const { path, mark, holders } of saved) {
        expect(holders.length).toBeLessThan(2);
        reached.add(`${path === ROOT ? 'folder' : 'file'} ${mark}`);
        if (mark === '[x]')
          expect(repo.read(given.find(({ item }) => item.source_path === path).item.target_artifact)).not.toContain(
            'TODO',
          );
      }
    }
    actions.expire();
    await sides[0].call('refreshManifest', { retryParked: true });
    await finish(repo, sides[1].call);
    expect(await sides[0].call('learnStatus')).toMatchObject({ complete: true, accepted: 3 });
    expect(manifestOf(repo).map((row) => [row.source_path, row.status])).toEqual(FILES.map((name) => [name, '[x]']));
  };

  const numRuns = Math.ceil(fc.readConfigureGlobal().numRuns / 10);
  await fc.assert(fc.asyncProperty(fc.array(step, { minLength: 40, maxLength: 60 }), play), {
    numRuns,
    endOnFailure: true,
  });
  const kills = ['claim', 'submit', 'review', 'refresh'].map((name) => `killed in ${name}`);
  expect([...reached]).toEqual(expect.arrayContaining([...kills, 'file [x]', 'folder [x]']));
});

test('eight processes that claim and submit at once never share or lose a file', async () => {
  const names = Array.from({ length: 64 }, (_, at) => `notes/${String(at).padStart(2, '0')}.txt`);
  const repo = makeRepo(Object.fromEntries(names.map((name) => [name, `${name}\n`])));
  await call(repo.root, 'lockManifest', { scope: ['notes'] });
  const servers = await Promise.all(Array.from({ length: 8 }, () => connect(repo.root)));
  const taken = await Promise.all(
    servers.map(async (server, at) => {
      const worker = `w${at}`;
      const own: string[] = [];
      for (;;) {
        const { items } = await server.call('claimWork', { worker, limit: 2 });
        if (items.length === 0) return own;
        for (const item of items) {
          own.push(item.source_path);
          repo.write({ [item.target_artifact]: noteFor(item) });
          expect(await server.call('submitWork', { worker, sourceId: item.source_id })).toMatchObject({ mark: '[_]' });
        }
      }
    }),
  );
  expect(taken.flat().sort()).toEqual(names);
  expect(taken.filter((own) => own.length > 0).length).toBeGreaterThan(1);
  expect(manifestOf(repo).map(({ status }) => status)).toEqual(Array(64).fill('[_]'));
  expect(await call(repo.root, 'learnStatus')).toMatchObject({ provisional: 64, open: 2, claimed: 0, problems: [] });
});
