import { countTokens } from '@anthropic-ai/tokenizer';
import { expect, test } from 'vitest';
import { startClient } from '../support/client.ts';
import { makeRepo, ROOT } from '../support/scratch.ts';

/** Every line of text in a request, tool definitions included. */
function linesOf(value: unknown): string[] {
  if (typeof value === 'string') return value.split('\n');
  return value instanceof Object ? Object.values(value).flatMap(linesOf) : [];
}

const LIMIT = 1250;

test('what stoa costs a session that does not use it is under 1,250 tokens', async ({ annotate }) => {
  const client = await startClient(makeRepo({ a: '' }).root);
  const shownWith = async (pluginDir: string | false) => {
    let shown: string[];
    client.model.on(/Say hello/, async (agent) => {
      // The first request can go out before the server has connected. What the client says of that is its own.
      await agent.tool('ToolSearch', { query: 'select:WebFetch' });
      while (pluginDir && !agent.context.includes('startRefineLoop'))
        await agent.tool('ToolSearch', { query: 'select:WebFetch' });
      const { system, tools, messages } = agent.turn.body;
      shown = linesOf([system, tools, messages]).filter(
        (line) => !/^toolu_|still connecting|connecting servers|^plugin:stoa:stoa$/.test(line),
      );
      return 'Hello.';
    });
    await client.run('Say hello', { pluginDir });
    return shown;
  };
  const without = new Set(await shownWith(false));
  const added = (await shownWith(ROOT)).filter((line) => !without.has(line)).join('\n');
  await annotate(`${countTokens(added)} tokens, ${added.length} characters:\n${added}`);
  expect(added).toMatch(/startRefineLoop/);
  expect(added).toMatch(/stoa:refining/);
  expect(countTokens(added)).toBeLessThan(LIMIT);
});
