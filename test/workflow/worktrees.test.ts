import { expect, test } from 'vitest';
import { TOOL_PREFIX } from '../../mcp-server/src/client/caller.ts';
import { connect, heldWith, hook } from '../support/product.ts';
import { Folder, makeRepo } from '../support/scratch.ts';

const LOOP = { arguments: 'make it good --until "cmd: grep -q good a.txt"' };

/** The main checkout passes the check, and the worktree does not. */
async function withWorktree() {
  const repo = makeRepo({ 'a.txt': 'good\n', 'src/b.txt': 'Some text.\n' });
  repo.git('worktree', 'add', '-q', '.claude/worktrees/task');
  const tree = new Folder(repo.path('.claude/worktrees/task')).write({ 'a.txt': 'broken\n' });
  return { repo, tree, server: await connect(repo.root, { session: 'A' }) };
}

test('a loop that starts in an entered worktree checks that tree, and holds its session wherever it stands', async () => {
  const { repo, tree, server } = await withWorktree();
  const inTree = { cwd: tree.path('src') };
  await server.call('startRefineLoop', LOOP, inTree);
  expect(await server.call('recordIteration', { action: 'tried' }, inTree)).toMatchObject({ criteriaMet: 0 });
  for (const cwd of [tree.root, repo.root, new Folder().root]) {
    expect(heldWith(await hook(repo.root, 'Stop', { session_id: 'A' }, { cwd }))).toContain('make it good');
  }
  const call = { session_id: 'A', tool_name: `${TOOL_PREFIX}recordIteration` };
  expect((await hook(repo.root, 'PreToolUse', call, inTree)).hookSpecificOutput).toMatchObject({
    permissionDecision: 'allow',
    updatedInput: { _stoa: inTree },
  });
  expect((await hook(repo.root, 'SessionStart', { session_id: 'B' })).systemMessage).toContain(tree.root);
  expect(await hook(repo.root, 'Stop', { session_id: 'B' })).toBeNull();

  tree.write({ 'a.txt': 'good again\n' });
  expect(await server.call('recordIteration', { action: 'mended' }, inTree)).toMatchObject({ criteriaMet: 1 });
});

test('a loop whose session has moved to another worktree refuses, names both trees, and can be cancelled', async () => {
  const { repo, tree, server } = await withWorktree();
  await server.call('startRefineLoop', LOOP, { cwd: repo.root });
  await expect(server.call('recordIteration', { action: 'tried' }, { cwd: tree.root })).rejects.toThrow(
    `works on ${repo.root}, but the session is now in the worktree ${tree.root}`,
  );
  expect(await server.call('clearFailureState', {}, { cwd: tree.root })).toMatchObject({ cleared: true });
});

test('a learn run writes in the entered worktree, where its worker may write', async () => {
  const { repo, tree, server } = await withWorktree();
  const worker = { cwd: tree.root, agentId: 'w', agentType: 'stoa:learn-worker' };
  await server.call('startLearn', { arguments: 'src' }, { cwd: tree.root });
  await server.call('claimWork', { worker: 'w' }, worker);
  const write = { session_id: 'A', agent_id: 'w', agent_type: worker.agentType, tool_name: 'Write' };
  const decisionIn = async (folder: Folder) => {
    const tool_input = { file_path: folder.path('Docs/learn/files/src/b.txt_learn.md') };
    const answer = await hook(repo.root, 'PreToolUse', { ...write, tool_input }, { cwd: tree.root });
    return answer.hookSpecificOutput.permissionDecision;
  };
  expect([await decisionIn(tree), await decisionIn(repo), repo.has('Docs')]).toEqual(['allow', 'deny', false]);
});
