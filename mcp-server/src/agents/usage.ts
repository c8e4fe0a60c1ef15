// The client reports an agent's cost only as it ends, so that of a running or killed one is read from its transcript.
import { existsSync } from 'node:fs';
import { join } from 'node:path';
import { clientHome } from '../client/transcript/locate.ts';
import { usageSince } from '../client/usage.ts';
import { listFolder } from '../platform/files.ts';
import type { Usage } from './meter.ts';

export function usageReader(root: string, session: string): () => Promise<Usage> {
  const projects = join(clientHome(), 'projects');
  let transcript: string | undefined;
  return async () => {
    transcript ??= listFolder(projects)
      .map((folder) => join(projects, folder, `${session}.jsonl`))
      .find((path) => existsSync(path));
    const usage = transcript ? await usageSince(root, transcript, new Date(0)) : undefined;
    return { usd: usage?.costUsd ?? 0, tokens: usage?.tokens ?? 0 };
  };
}
