// The client reports an agent's cost only as it ends, so that of a running or killed one is read from its transcript.
import { transcriptOf } from '../client/transcript/locate.ts';
import { usageSince } from '../client/usage.ts';
import type { Usage } from './meter.ts';

export function usageReader(root: string, session: string): () => Promise<Usage> {
  let transcript: string | undefined;
  return async () => {
    transcript ??= transcriptOf(session);
    const usage = transcript ? await usageSince(root, transcript, new Date(0)) : undefined;
    return { usd: usage?.costUsd ?? 0, tokens: usage?.tokens ?? 0 };
  };
}
