// The private half of a run: who holds what. Losing it loses no mark. The write hook loads this file.
import { join } from 'node:path';
import * as z from 'zod/mini';
import { listFolder } from '../../../platform/files.ts';
import { isAlive } from '../../../platform/liveness.ts';
import type { Project } from '../../../platform/project.ts';
import { defineStore } from '../../../workflow/store.ts';
import { runtimeRoot } from '../../model/paths.ts';
import type { Claim, Progress } from '../../model/run.ts';

export const IN_PROGRESS = '~';

const text = z.string();
const claimSchema = z.object({
  itemId: text,
  entryId: text,
  worker: text,
  sourceHash: text,
  writes: z.array(text),
  expiresAt: z.number(),
  session: z.optional(text),
  agentId: z.optional(text),
  process: z.optional(text),
  detached: z.optional(z.boolean()),
  refusals: z.number(),
  reasons: z.array(text),
}) satisfies z.ZodMiniType<Claim>;
const progressSchema = z.object({
  mark: z.enum(['[ ]', '[_]', '[x]']),
  artifactHash: text,
  fingerprint: text,
  attempts: z.number(),
  parked: z.boolean(),
  edited: z.boolean(),
}) satisfies z.ZodMiniType<Progress>;
const runtimeSchema = z.object({
  version: z.literal(1, 'it was written by a newer stoa, so update stoa'),
  claims: z.array(claimSchema),
  /**
   * By id, for each open entry that a worker has had: the hash of what it left. If its claim has not been seen to end,
   * this is `IN_PROGRESS` followed by the hash of what it was given.
   */
  drafts: z.optional(z.record(text, text)),
  /** Paths that were marked `[x]` by hand. They are reported until a review accepts them. */
  typed: z.array(text),
  /** Changes whenever the committed files do in a way that `recent` does not tell. */
  epoch: text,
  /** How many changes of progress this epoch has seen, and the last few, from which another process catches up. */
  changes: z.number(),
  recent: z.array(z.tuple([text, progressSchema])),
  /** The committed files' sizes and times as stoa left them. */
  signature: text,
});

export type Runtime = Required<z.output<typeof runtimeSchema>>;

// It is written at every step, so it is not synced. A power cut may leave it cut short, but ends every claim too.
const store = defineStore(runtimeSchema, { durable: false });

export function readRuntime(folder: string): Runtime {
  const empty = { version: 1, claims: [], typed: [], epoch: '', changes: 0, recent: [], signature: '' } as const;
  const saved = store.read(join(folder, 'runtime.json')) ?? runtimeSchema.parse(empty);
  // The first release kept no drafts, and its claims tell which there are.
  return {
    ...saved,
    drafts: saved.drafts ?? Object.fromEntries(saved.claims.map(({ entryId }) => [entryId, IN_PROGRESS])),
  };
}

export function writeRuntime(folder: string, runtime: Runtime): void {
  store.write(join(folder, 'runtime.json'), runtime);
}

export function isLive(claim: Claim): boolean {
  return claim.expiresAt > Date.now() && (claim.process === undefined || isAlive(claim.process));
}

/** In any run of the project. */
export function liveClaims(project: Project): Claim[] {
  const root = runtimeRoot(project);
  return listFolder(root).flatMap((id) => readRuntime(join(root, id)).claims.filter(isLive));
}
