// Through the real client. The model is scripted, so this measures the requests that the protocol takes, and no quality.
import { expect, test } from 'vitest';
import { TOOL_PREFIX } from '../../mcp-server/src/client/caller.ts';
import { startClient } from '../support/client.ts';
import type { Agent } from '../support/model.ts';
import { makeRepo } from '../support/scratch.ts';
import { noteFor, SOURCES } from './project.ts';

const inputIn = (text: string) => JSON.parse(/(?:claimWork|listReviews) with (\{.*\})/.exec(text)[1]);
const tokensOf = (bodies) => bodies.reduce((sum, body) => sum + JSON.stringify(body).length / 4, 0);

test('the main agent starts one team, uses under a third of the tokens, and was told the total within a factor of two', async () => {
  const repo = makeRepo(SOURCES);
  const client = await startClient(repo.root);
  const read = (agent: Agent, paths: string[]) =>
    agent.tools(
      ...paths
        .filter((path) => !path.endsWith('/') && repo.has(path))
        .map((path) => ['Read', { file_path: repo.path(path) }]),
    );
  client.model.on(/Do learn work/, async (agent) => {
    const input = inputIn(agent.prompt);
    for (;;) {
      const claim = await agent.stoa('claimWork', input);
      if (claim.items.length === 0) return claim.next;
      for (const item of claim.items) {
        await read(agent, [
          item.kind === 'folder' ? 'Docs/learn/learn_checklist.md' : item.source_path,
          item.target_artifact,
        ]);
        await agent.tool('Write', { file_path: repo.path(item.target_artifact), content: noteFor(item) });
        await agent.stoa('submitWork', { worker: input.worker, sourceId: item.source_id });
      }
    }
  });
  let rejections = 1;
  client.model.on(/Review learn work/, async (agent) => {
    for (;;) {
      const queue = await agent.stoa('listReviews', inputIn(agent.prompt));
      if (queue.items.length === 0) return queue.next;
      await read(
        agent,
        queue.items.flatMap((item) => [item.source_path, ...item.artifacts]),
      );
      await agent.tools(
        ...queue.items.map(({ source_id: sourceId }) => ['reviewWork', { sourceId, accept: rejections-- <= 0 }]),
      );
    }
  });
  let estimate;
  client.model.on(/Run the learn pipeline/, async (agent) => {
    const query = `select:${TOOL_PREFIX}startLearn,${TOOL_PREFIX}nextLearnRound`;
    await agent.tools(['Skill', { skill: 'stoa:learning' }], ['ToolSearch', { query }]);
    const { locked, agents } = await agent.stoa('startLearn', { arguments: '.' });
    estimate = locked.estimate;
    const replies = await agent.tools(...agents.map((each) => ['Agent', each]));
    return replies.map(({ text }) => text).join();
  });

  const run = await client.run('/learn-cron-builder .', { env: { ENABLE_TOOL_SEARCH: 'true' } });
  expect(run.result).toContain('Learn (understand): complete');
  expect([repo.has('docs/sessions'), repo.has('.git/stoa/learn/main')]).toEqual([false, false]);
  const all = client.model.requests.filter((body) => body.tools?.length);
  const main = all.filter((body) => body.tools.some(({ name }) => name === 'Agent'));
  expect(main).toHaveLength(4);
  expect(tokensOf(main) / tokensOf(all)).toBeLessThan(1 / 3);
  expect(Math.abs(Math.log2(estimate.tokens / tokensOf(all)))).toBeLessThan(1);
});
