import { type AgentResult, runAgent } from '../../../client/headless.ts';
import { sessionFiles } from '../../../client/transcript/locate.ts';
import { usageSince } from '../../../client/usage.ts';
import type { Agent } from './agent.ts';

const POLL_MS = 1000;
const READING = ['Read', 'Grep', 'Glob'];
// Write and Edit get no rule of their own: the write hook allows them for the claimed artifacts alone.
const TOOLS = {
  worker: { tools: [...READING, 'Write', 'Edit'], stoaTools: ['submitWork', 'awaitJob'] },
  master: { tools: READING, stoaTools: [] },
};

type Usage = Pick<AgentResult, 'costUsd' | 'tokens'>;

/** The client reports its cost only as it ends, so that of a running or killed one is read from its transcript. */
function usageReader(root: string, session: string): () => Promise<Usage> {
  let transcript: string | undefined;
  return async () => {
    transcript ??= sessionFiles(root).find(({ path }) => path.endsWith(`${session}.jsonl`))?.path;
    const usage = transcript ? await usageSince(root, transcript, new Date(0)) : undefined;
    return { costUsd: usage?.costUsd ?? 0, tokens: usage?.tokens ?? 0 };
  };
}

export const claudeAgent: Agent = {
  hasTools: true,
  async run({ role, session, model, prompt, answerSchema }, { root, maxBudgetUsd, timeoutMs, signal, onTokens }) {
    const readUsage = usageReader(root, session);
    // A reading that fails is made up for by the next, or by the client's own figure.
    const poll =
      onTokens &&
      setInterval(
        () =>
          readUsage().then(
            ({ tokens }) => onTokens(tokens),
            () => {},
          ),
        POLL_MS,
      );
    const result = await runAgent({
      ...TOOLS[role],
      permissionMode: 'dontAsk',
      cwd: root,
      sessionId: session,
      role,
      model,
      prompt,
      answerSchema,
      maxBudgetUsd,
      timeoutMs,
      signal,
    }).finally(() => clearInterval(poll));
    return result.tokens > 0 ? result : { ...result, ...(await readUsage()) };
  },
};
