// Which agents of a session had a hand in an item, and what each reviewer was shown of it.
import { join } from 'node:path';
import * as z from 'zod';
import { agentKey, requireReviewer } from '../../../agents/reviewer.ts';
import { type Caller, isWorker } from '../../../client/caller.ts';
import { defineStore } from '../../../workflow/store.ts';
import { runtimeDir } from '../../model/paths.ts';
import type { Entry, Run } from '../../model/run.ts';
import { artifactHash } from '../store/hashes.ts';
import { viewRunState } from '../store/run-state.ts';
import { requireEntry } from './submit.ts';

const itemSchema = z.object({ authors: z.array(z.string()), shown: z.record(z.string(), z.string()) });
type Item = z.output<typeof itemSchema>;

const store = defineStore(z.record(z.string(), itemSchema));
const fileOf = (run: Run): string => join(runtimeDir(run), 'reviewers.json');

async function changeItems(run: Run, names: string[], change: (item: Item, entry: Entry) => void): Promise<void> {
  if (names.length === 0) return;
  const { entries, accepted } = await viewRunState(run, (state) => ({
    entries: names.map((name) => requireEntry(state, name)),
    accepted: (id: string): boolean => (state.set.byId(id)?.mark ?? '[x]') === '[x]',
  }));
  await store.update(fileOf(run), (saved = {}) => {
    const items = Object.fromEntries(Object.entries(saved).filter(([id]) => !accepted(id)));
    for (const entry of entries) {
      const item = items[entry.id] ?? { authors: [], shown: {} };
      change(item, entry);
      items[entry.id] = item;
    }
    return items;
  });
}

/** Worker agents need no record, as they are refused the master's tools anyway. */
export async function noteAuthor(run: Run, caller: Caller, names: string[]): Promise<void> {
  const agent = agentKey(caller);
  if (!agent || isWorker(caller) || names.length === 0) return;
  await changeItems(run, names, ({ authors }) => void (authors.includes(agent) || authors.push(agent)));
}

export async function noteShown(run: Run, caller: Caller, names: string[]): Promise<void> {
  const agent = agentKey(caller);
  if (!agent || names.length === 0) return;
  await changeItems(run, names, ({ shown }, entry) => {
    shown[agent] = artifactHash(run, entry.targets);
  });
}

/** Refuses an author's acceptance. Gives the digest of the artifact as this reviewer was shown it, if it was. */
export async function admitReviewer(run: Run, caller: Caller, name: string): Promise<string | undefined> {
  const entry = await viewRunState(run, (state) => requireEntry(state, name));
  const agent = agentKey(caller);
  const item = agent ? store.read(fileOf(run))?.[entry.id] : undefined;
  // An artifact that changed after its submission could be any agent's work.
  const isAsSubmitted = !entry.edited && artifactHash(run, entry.targets) === entry.artifactHash;
  const authors = isAsSubmitted || !agent || entry.mark === '[ ]' ? (item?.authors ?? []) : undefined;
  requireReviewer(caller, { reviewer: 'stoa:learn-master', authors });
  return agent && item?.shown[agent];
}
