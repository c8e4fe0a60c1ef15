// Which entries go out next. It looks only at the head of the queue and at what that imports.

import { announce } from '../../model/events.ts';
import type { Mode, Work } from '../../model/mode.ts';
import { type Chunk, type Entry, isFolder, type Route } from '../../model/run.ts';
import type { Settings } from '../../model/settings.ts';
import { artifactHash } from '../store/hashes.ts';
import { editedByPerson, failed, isHandWritten, routeOf } from '../store/marks.ts';
import { readReceipt, saveReasons } from '../store/pending.ts';
import type { RunState } from '../store/run-state.ts';
import { factsOf, importedEntries } from '../text/facts.ts';
import { chunksOf, openWork, validateChunk } from './item.ts';

export interface ClaimFilter {
  limit: number;
  route?: Route;
  /** Whether all items must take the first one's route, as for a worker on one model. */
  sameRoute: boolean;
  only?: (entry: Entry) => boolean;
  detached?: boolean;
  worker: string;
  /** Gives nothing sooner than a file whose dependency another worker has yet to submit. */
  inOrder?: boolean;
}

export interface Chosen {
  work: Work;
  /** Set if the item is one chunk. */
  chunk?: Chunk;
  /** For a whole file: its finished chunks, if it has any. */
  reports: Chunk[];
}

// Bounds on the search, so that a long import chain or a rare route cannot slow a claim.
const MAX_FOLLOWED = 32;
const MAX_PASSED_OVER = 64;

/** A folder follows its contents: accepted ones, or in a nested run provisional ones too. */
export function isReady({ run, set }: RunState, entry: Entry): boolean {
  if (entry.mark !== '[ ]' || entry.parked) return false;
  const isDone = ({ mark }: Entry): boolean =>
    mark === '[x]' || (mark === '[_]' && run.config.parentLease !== undefined);
  return !isFolder(entry) || set.childrenOf(entry).every(isDone);
}

export class Chooser {
  readonly chosen: Chosen[] = [];
  /** Entries passed over because their source changed. */
  readonly stale: Entry[] = [];
  route: Route | undefined;
  private readonly held: Set<string>;
  private readonly seen = new Set<Entry>();
  /** Entries whose dependencies are being visited. One that is met again closes a cycle. */
  private readonly visiting = new Set<Entry>();
  /** Entries that wait for a dependency, each after those that it waits for. */
  private readonly waiting: Work[] = [];
  private bytes = 0;
  private followed = 0;
  private passedOver = 0;

  constructor(
    private readonly state: RunState,
    private readonly mode: Mode,
    private readonly settings: Settings,
    private readonly filter: ClaimFilter,
    private readonly signal: AbortSignal,
  ) {
    this.route = filter.route;
    this.held = new Set(state.claims.map(({ itemId }) => itemId));
  }

  private get isFull(): boolean {
    return this.chosen.length >= this.filter.limit || (this.chosen.length > 0 && this.passedOver > MAX_PASSED_OVER);
  }

  private routeOf(entry: Entry): Route {
    return routeOf(entry, this.state.run.config.routePolicy, this.settings.escalateAfter);
  }

  private isFree(entry: Entry): boolean {
    return !this.seen.has(entry) && this.isAvailable(entry);
  }

  private isAvailable(entry: Entry): boolean {
    const { run, set } = this.state;
    if (this.filter.only?.(entry) === false || !isReady(this.state, entry)) return false;
    if (set.sharing(entry).some(({ id }) => this.held.has(id))) return false;
    return !this.filter.detached || readReceipt(run, entry)?.sourceHash !== entry.hash;
  }

  private fits(entry: Entry, bytes: number): boolean {
    const isBound = this.filter.route !== undefined || this.filter.sameRoute;
    const onRoute = !isBound || this.route === undefined || this.route === this.routeOf(entry);
    return onRoute && (this.chosen.length === 0 || this.bytes + bytes <= this.state.run.config.chunkBytes);
  }

  private add(item: Chosen, bytes: number): void {
    this.chosen.push(item);
    this.bytes += bytes;
    this.route ??= this.routeOf(item.work.entry);
  }

  /** Undefined if the entry cannot go out after all. */
  private open(entry: Entry): Work | undefined {
    const { run, set, runtime } = this.state;
    this.seen.add(entry);
    const work = openWork({ run, manifest: set, signal: this.signal }, entry);
    if (!work) this.stale.push(entry);
    const onDisk = work && set.sharing(entry).length === 1 ? artifactHash(run, entry.targets) : '';
    if (this.mode.redoesCopies && onDisk === entry.hash) return work;
    const isEdited = entry.artifactHash !== '' && onDisk !== '' && onDisk !== entry.artifactHash;
    if (!isEdited && !isHandWritten(entry, runtime.drafts[entry.id], onDisk)) return work;
    if (!this.filter.detached) this.state.save(entry, editedByPerson(entry, onDisk));
    return undefined;
  }

  /** A source that no worker could do goes straight to a person. */
  private async isObstructed(work: Work): Promise<boolean> {
    const reason = await this.mode.obstacle?.(work);
    if (!reason || this.filter.detached) return Boolean(reason);
    const { run, entry } = work;
    saveReasons(run, entry, [reason]);
    this.state.save(entry, failed(entry, artifactHash(run, entry.targets), 1));
    await announce(run, { type: 'parked', entry, reasons: [reason] });
    return true;
  }

  /** A chunk is done when its report is valid and nobody holds it. The whole file goes out when all are. */
  private async takeChunked(work: Work): Promise<void> {
    const chunks = await chunksOf(work, this.mode);
    const { chunkBytes } = this.state.run.config;
    let isMergeable = true;
    for (const chunk of chunks) {
      const isHeld = this.held.has(`${work.entry.id}.${chunk.number}`);
      if (!isHeld && (await validateChunk(work, this.mode, chunk)).length === 0) continue;
      isMergeable = false;
      if (isHeld) continue;
      this.add({ work, chunk, reports: [] }, chunkBytes);
      return;
    }
    if (isMergeable) this.add({ work, reports: chunks }, chunkBytes);
  }

  private isTaken(entry: Entry): boolean {
    return this.chosen.some((item) => item.work.entry === entry);
  }

  /** Whether a dependency is still to be written by someone else. Shards cannot see each other's work. */
  private isAwaited(entry: Entry): boolean {
    const { worker, only, detached } = this.filter;
    if (detached || entry.mark !== '[ ]' || entry.parked || only?.(entry) === false) return false;
    const isOwn =
      this.isTaken(entry) || this.state.claims.some((claim) => claim.itemId === entry.id && claim.worker === worker);
    return !isOwn && !this.visiting.has(entry) && !this.stale.includes(entry);
  }

  private async dependenciesOf(work: Work): Promise<Entry[]> {
    const { entry, text } = work;
    if (this.mode.ordering) return this.mode.ordering.dependenciesOf(work);
    if (isFolder(entry) || this.followed++ >= MAX_FOLLOWED) return [];
    return importedEntries(this.state.set, entry, (await factsOf(entry, text))?.imports ?? []);
  }

  /** Takes an entry with those that must go to the same worker, even past the limit. */
  private async take(work: Work): Promise<void> {
    const { entry } = work;
    if (this.isTaken(entry) || this.isFull || !this.fits(entry, entry.bytes)) return;
    if (entry.chunkSetId) await this.takeChunked(work);
    else this.add({ work, reports: [] }, entry.bytes);
    const { set } = this.state;
    const companions = entry.chunkSetId
      ? []
      : (this.mode.ordering?.companionsOf(work) ?? []).filter((each) => this.isAvailable(each));
    for (const other of [entry, ...companions].flatMap((each) => set.sharing(each))) {
      if (other === entry || other.chunkSetId || !isReady(this.state, other) || this.isTaken(other)) continue;
      const opened = this.open(other);
      if (opened) this.add({ work: opened, reports: [] }, other.bytes);
    }
  }

  private async visit(entry: Entry): Promise<void> {
    if (this.isFull || !this.isFree(entry)) return;
    if (!this.fits(entry, entry.bytes)) {
      this.passedOver++;
      return;
    }
    const work = this.open(entry);
    if (!work || (await this.isObstructed(work))) return;
    const dependencies = await this.dependenciesOf(work);
    this.visiting.add(entry);
    for (const dependency of dependencies) await this.visit(dependency);
    this.visiting.delete(entry);
    if (this.mode.ordering && dependencies.some((each) => this.isAwaited(each))) this.waiting.push(work);
    else await this.take(work);
  }

  async choose(): Promise<void> {
    for (const head of this.state.set.open) {
      if (this.isFull) return;
      if (!this.isFree(head)) continue;
      for (const member of new Set([head, ...this.state.set.groupOf(head)])) await this.visit(member);
    }
    if (this.chosen.length === 0 && !this.filter.inOrder) for (const work of this.waiting) await this.take(work);
  }
}
