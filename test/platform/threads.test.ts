import { expect, test } from 'vitest';
import { inBatches } from '../../mcp-server/src/platform/collections.ts';
import { mapInThreads } from '../../mcp-server/src/platform/threads.ts';
import { Folder } from '../support/scratch.ts';

const numbers = Array.from({ length: 10 }, (_, index) => index);
const alone = { batches: inBatches(numbers, 3), worker: 'none', data: null, batchesPerWorker: 100 };

test('little work starts no thread, and reports its progress', async () => {
  const seen: number[] = [];
  const work = (batch: number[]) => batch.map((each) => each * 2);
  const results = await mapInThreads({ ...alone, work, onProgress: (done) => seen.push(done) });
  expect(results).toEqual(numbers.map((each) => each * 2));
  expect(seen).toEqual([3, 6, 9, 10]);
});

test('cancelling stops the work after the batch at hand', async () => {
  const controller = new AbortController();
  let batches = 0;
  const work = (batch: number[]) => {
    batches++;
    controller.abort();
    return batch;
  };
  await expect(mapInThreads({ ...alone, work, signal: controller.signal })).rejects.toThrow(/aborted/);
  expect(batches).toBe(1);
});

test('results from several threads come back in the order of the items', async () => {
  const folder = new Folder().write(
    Object.fromEntries(numbers.map((each) => [`${each}.py`, `def f${each}(): pass\n`])),
  );
  const results = await mapInThreads({
    batches: numbers.map((each) => [{ path: `${each}.py`, bytes: 1, method: 'parse' }]),
    async work([job]) {
      await new Promise((resolve) => setTimeout(resolve, 150));
      return [{ symbols: [{ name: `f${job?.path[0]}` }] }];
    },
    worker: 'parse',
    data: folder.root,
    batchesPerWorker: 5,
  });
  expect(results.map(({ symbols }) => symbols[0]?.name)).toEqual(numbers.map((each) => `f${each}`));
});
