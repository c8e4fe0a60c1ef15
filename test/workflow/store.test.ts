import { expect, test } from 'vitest';
import * as z from 'zod';
import { defineStore } from '../../mcp-server/src/workflow/store.ts';
import { Folder } from '../support/scratch.ts';

const counter = defineStore(z.object({ count: z.int() }));

test('changes made at once are all kept', async () => {
  const path = new Folder().path('state/count.json');
  expect(counter.read(path)).toBeUndefined();
  await Promise.all(
    [1, 2, 3].map((step) => counter.update(path, async (old) => ({ count: (old?.count ?? 0) + step }))),
  );
  expect(counter.read(path)).toEqual({ count: 6 });
});

test.each([
  ['{"count":"six"}', /count\.json is damaged \(count: /],
  ['null', /count\.json is damaged/],
  ['{"count":', /count\.json is not valid JSON/],
  ['{"store_version":2,"count":1}', /has format 2, and this stoa reads format 1\. Update stoa/],
])('%s is refused by name, and left as it is', async (text, message) => {
  const folder = new Folder().write({ 'count.json': text });
  await expect(counter.update(folder.path('count.json'), () => ({ count: 0 }))).rejects.toThrow(message);
  expect(folder.read('count.json')).toBe(text);
});

test('an earlier version is migrated, and is then closed to the stoa that wrote it', () => {
  const counters = defineStore(z.strictObject({ counts: z.array(z.int()) }), {
    version: 2,
    migrate: (saved) => ({ counts: [saved.count] }),
  });
  const path = new Folder().path('count.json');
  counter.write(path, { count: 4 });
  counters.write(path, counters.read(path));
  expect(counters.read(path)).toEqual({ counts: [4] });
  expect(() => counter.read(path)).toThrow(/Update stoa/);
});
