import { setImmediate } from 'node:timers/promises';
import { expect, test } from 'vitest';
import { allEnded } from '../../mcp-server/src/platform/promises.ts';

test('a failure is thrown only when the other steps have ended', async () => {
  const ended = [];
  const slow = setImmediate().then(() => ended.push('slow'));
  await expect(allEnded([Promise.reject(new Error('No room.')), slow])).rejects.toThrow('No room.');
  expect(ended).toEqual(['slow']);
});

test('results come in the order of their steps', async () => {
  expect(await allEnded([setImmediate('late'), 'early'])).toEqual(['late', 'early']);
});
