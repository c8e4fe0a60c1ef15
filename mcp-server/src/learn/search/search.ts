// The passages of the notes that answer a question, by BM25. No index is kept, so none can fall behind the notes.
import { statSync } from 'node:fs';
import { setImmediate as breathe } from 'node:timers/promises';
import { Refusal, UsageError } from '../../platform/errors.ts';
import { readText } from '../../platform/files.ts';
import { sum } from '../../platform/numbers.ts';
import { resolveInside } from '../../platform/paths.ts';
import type { Project } from '../../platform/project.ts';
import { nameOf } from '../model/paths.ts';
import { type Entry, isFolder, type Run } from '../model/run.ts';
import { mentionCounter, rarityOf, type Term, termsOf } from '../queue/scope/rank.ts';
import { stalenessTest } from '../queue/store/freshness.ts';
import { listRuns } from '../queue/store/locate.ts';
import { readEntries } from '../queue/store/run-state.ts';
import { excerptOf, type Passage, passagesOf } from './passages.ts';

export interface Found {
  source_path: string;
  note: string;
  line: number;
  heading: string;
  text: string;
  accepted: boolean;
  stale: boolean;
  staleBecause?: string;
}

export interface SearchResult {
  passages: Found[];
  notes: number;
  unwritten: number;
}

type Counter = (text: string) => number;

interface Candidate {
  entry: Entry;
  passage: Passage;
  /** For each term: its mentions in the passage, and the weight of its place in the heading and the path. */
  mentions: number[];
  named: number[];
}

const MAX_NOTE_BYTES = 16 * 2 ** 20;
const NOTES_PER_BREATH = 200;
const PASSAGES_PER_NOTE = 2;
const TYPICAL_CHARACTERS = 350;
const WEIGHTS = { heading: 0.5, name: 1, folder: 0.25, test: 0.6, contents: 0.7 };
const REOPENED = 'The source has changed since this was written, and the note waits to be written again.';

/** The id of the run that holds the notes. */
export function notesRunId(project: Project): string {
  const run = listRuns(project).find(({ config }) => config.mode === 'understand');
  if (run) return run.id;
  throw new Refusal('This project has no notes to search. `/learn-cron-builder <scope>` writes them.');
}

/** A draft that was rejected or never submitted does not count. An open item's last checked note does. */
function hasNote({ mark, artifactHash, parked }: Entry): boolean {
  return mark !== '[ ]' || (artifactHash !== '' && !parked);
}

/** A name such as `isReady` is also sought whole, so that it outranks a passage that merely has its words. */
function symbolsIn(query: string): Term[] {
  const words = query.match(/[\p{L}\p{N}_]+/gu) ?? [];
  return words.filter((word) => /\p{Ll}\p{Lu}|[^_]_[^_]/u.test(word)).map((word) => ({ word, stem: word }));
}

function readNoteOf({ project }: Run, entry: Entry): string | null {
  const path = resolveInside(project.root, entry.targets[0] ?? '');
  const found = statSync(path, { throwIfNoEntry: false });
  return found?.isFile() && found.size <= MAX_NOTE_BYTES ? readText(path) : null;
}

function candidatesIn(entry: Entry, text: string, counters: Counter[]): Candidate[] {
  const inPath = counters.map((count) =>
    count(nameOf(entry.path)) ? WEIGHTS.name : count(entry.path) ? WEIGHTS.folder : 0,
  );
  return passagesOf(text).flatMap((passage, at) => {
    // A link's address repeats its words.
    const words = passage.text.replace(/\]\([^\s()]*\)/g, ']');
    const mentions = counters.map((count) => count(words));
    const named = counters.map((count, term) => (inPath[term] ?? 0) + (count(passage.heading) ? WEIGHTS.heading : 0));
    const matches =
      mentions.some(Boolean) || (at === 0 ? named.some(Boolean) : counters.some((count) => count(passage.heading)));
    return matches ? { entry, passage, mentions, named } : [];
  });
}

function scoreOf({ entry, passage, mentions, named }: Candidate, rarities: number[], asksOfTests: boolean): number {
  const damping = 1.2 * (0.5 + (0.5 * passage.text.length) / TYPICAL_CHARACTERS);
  const scores = mentions.map(
    (count, at) => ((2 * count) / (count + damping) + (named[at] ?? 0)) * (rarities[at] ?? 0),
  );
  const share = scores.filter(Boolean).length / scores.length;
  const isAside = entry.kind === 'test' && !asksOfTests;
  const isListing = isFolder(entry) && /^contents$/i.test(passage.heading);
  return sum(scores) * Math.sqrt(share) * (isAside ? WEIGHTS.test : isListing ? WEIGHTS.contents : 1);
}

function best(candidates: Candidate[], notes: number, query: string, limit: number): Candidate[] {
  const having = (at: number): number =>
    new Set(candidates.filter(({ mentions, named }) => mentions[at] || named[at]).map(({ entry }) => entry)).size;
  const rarities = (candidates[0]?.mentions ?? []).map((_, at) => rarityOf(having(at), notes));
  const asksOfTests = /\b(test|spec\b)/i.test(query);
  const taken = new Map<Entry, number>();
  return candidates
    .map((candidate) => ({ candidate, score: scoreOf(candidate, rarities, asksOfTests) }))
    .sort((a, b) => b.score - a.score)
    .map(({ candidate }) => candidate)
    .filter(({ entry }) => {
      taken.set(entry, (taken.get(entry) ?? 0) + 1);
      return (taken.get(entry) ?? 0) <= PASSAGES_PER_NOTE;
    })
    .slice(0, limit);
}

export async function findPassages(run: Run, query: string, limit: number, signal: AbortSignal): Promise<SearchResult> {
  const terms = [...symbolsIn(query), ...termsOf(query)];
  if (terms.length === 0)
    throw new UsageError('The query holds no word. Ask in words, as in "how are retries limited".');
  const counters = terms.map(mentionCounter);
  const manifest = readEntries(run);
  const candidates: Candidate[] = [];
  let notes = 0;
  for (const entry of manifest.entries) {
    const text = hasNote(entry) ? readNoteOf(run, entry) : null;
    if (text === null) continue;
    if (++notes % NOTES_PER_BREATH === 0) await breathe(undefined, { signal });
    if (counters.some((count) => count(text))) candidates.push(...candidatesIn(entry, text, counters));
  }
  const whyStale = stalenessTest(run, manifest);
  const passages = best(candidates, notes, query, limit).map(({ entry, passage }): Found => {
    const staleBecause = entry.mark === '[ ]' ? REOPENED : whyStale(entry);
    const offsets = terms
      .map(({ stem }) => passage.text.toLowerCase().indexOf(stem.toLowerCase()))
      .filter((at) => at >= 0);
    return {
      source_path: entry.path,
      note: entry.targets[0] ?? '',
      line: passage.line,
      heading: passage.heading,
      text: excerptOf(passage, offsets[0] ?? 0),
      accepted: entry.mark === '[x]',
      stale: staleBecause !== undefined,
      staleBecause,
    };
  });
  return { passages, notes, unwritten: manifest.entries.length - notes };
}
