// One shard's part of a run. It may write no shared file, so it keeps in memory what the record would hold.

import { writeAtomic } from '../../../platform/files.ts';
import { resolveInside } from '../../../platform/paths.ts';
import { stoaCommand } from '../../../platform/plugin-root.ts';
import { plural } from '../../../platform/text.ts';
import type { Claim, Entry, Run } from '../../model/run.ts';
import { readIfFile } from '../../queue/store/hashes.ts';
import { listPending, readReceipt } from '../../queue/store/pending.ts';
import { retire } from '../../queue/store/retired.ts';
import { partition, type Shard } from './partition.ts';

const MAX_TRIES = 3;

export class ShardWork {
  private readonly open = new Map<string, Entry>();
  private readonly submitted = new Set<string>();
  private readonly tries = new Map<string, number>();
  private readonly givenUp = new Set<string>();
  private readonly reasons = new Map<string, string[]>();
  /** Artifacts that the record has a hash of. Left changed with no receipt, one would pass for a person's edit. */
  private readonly recorded = new Map<string, Buffer>();

  constructor(
    private readonly run: Run,
    files: Entry[],
    private readonly shard: Shard,
  ) {
    const hasReceipts = listPending(run).length > 0;
    for (const entry of partition(files, shard.count)[shard.index - 1] ?? []) {
      if (entry.mark !== '[ ]' || entry.parked) continue;
      this.open.set(entry.id, entry);
      if (hasReceipts && this.hasReceipt(entry)) this.submitted.add(entry.id);
      for (const target of entry.artifactHash ? entry.targets : []) {
        const content = readIfFile(resolveInside(run.project.root, target));
        if (content) this.recorded.set(target, content);
      }
    }
  }

  private hasReceipt(entry: Entry): boolean {
    return readReceipt(this.run, entry)?.sourceHash === entry.hash;
  }

  wants(entryId: string): boolean {
    return this.open.has(entryId) && !this.submitted.has(entryId) && !this.givenUp.has(entryId);
  }

  countTries(granted: Claim[]): void {
    for (const { itemId, entryId } of granted) {
      const tries = (this.tries.get(itemId) ?? 0) + 1;
      this.tries.set(itemId, tries);
      if (tries === MAX_TRIES) this.givenUp.add(entryId);
    }
  }

  reasonsFor(itemId: string): string[] {
    return this.reasons.get(itemId) ?? [];
  }

  /** After a worker's end. */
  takeBack(granted: Claim[], returned: Claim[]): void {
    for (const { itemId, reasons } of returned) if (reasons.length > 0) this.reasons.set(itemId, reasons);
    const unfinished: Claim[] = [];
    for (const claim of granted) {
      const entry = this.open.get(claim.itemId);
      if (entry && this.hasReceipt(entry)) this.submitted.add(entry.id);
      else if (entry) unfinished.push(claim);
    }
    const finished = new Set(granted.filter((claim) => !unfinished.includes(claim)).flatMap(({ writes }) => writes));
    for (const { entryId, writes } of unfinished) {
      for (const target of writes.filter((each) => !finished.has(each))) {
        const content = this.recorded.get(target);
        if (content) writeAtomic(resolveInside(this.run.project.root, target), content);
        // In the clone that merges the shards, a first draft with no receipt would pass for a person's work.
        else if (this.open.get(entryId)?.attempts === 0) retire(this.run, target);
      }
    }
  }

  progress(): [done: number, total: number] {
    return [this.submitted.size, this.open.size];
  }

  summary(): string {
    const [done, total] = this.progress();
    const rest = done < total ? ' The tick after the merge does the rest.' : '';
    return `Shard ${this.shard.index}/${this.shard.count} has submitted ${done} of its ${plural(total, 'open file')}. Commit and merge them, then run \`${stoaCommand('learn tick')}\`.${rest}`;
  }
}
