// After a source edit, the translation of each unchanged section keeps its bytes.
import { rmSync } from 'node:fs';
import { join } from 'node:path';
import * as z from 'zod';
import { readText, writeAtomic } from '../../../../platform/files.ts';
import { formatTsv, parseTsv } from '../../../../platform/tsv.ts';
import { defineStore } from '../../../../workflow/store.ts';
import type { Work } from '../../../model/mode.ts';
import { runtimeDir } from '../../../model/paths.ts';
import type { Page } from '../markdown/page.ts';
import { recordSections, reusableSections, type SectionRecord } from '../sections.ts';
import { absolute, sectionsOf } from './places.ts';

const COLUMNS = ['source', 'translation'] as const;
const keptStore = defineStore(
  z.object({
    version: z.literal(1),
    sourceHash: z.string(),
    sections: z.array(z.string().nullable()),
  }),
);

/** The sections of the translation that was last accepted, if there was one. */
export function acceptedSections({ run, entry }: Work): SectionRecord[] | undefined {
  const name = sectionsOf(run, entry);
  const text = readText(absolute(run, name));
  return text === null ? undefined : parseTsv(text, COLUMNS, name).map(({ cells }) => cells);
}

/** Private: the old text, saved before a worker can overwrite it. */
function keptFile({ run, entry }: Work): string {
  return join(runtimeDir(run), 'kept-sections', `${entry.id}.json`);
}

export function recordAccepted(work: Work, source: Page, target: Page): void {
  writeAtomic(absolute(work.run, sectionsOf(work.run, work.entry)), formatTsv(COLUMNS, recordSections(source, target)));
  rmSync(keptFile(work), { force: true });
}

/** For each section of the source, the translation that it keeps, or null. Empty if nothing is kept. */
export function keptSections(work: Work): (string | null)[] {
  const kept = keptStore.read(keptFile(work));
  return kept?.sourceHash === work.entry.hash ? kept.sections : [];
}

function saveKept(work: Work, sections: (string | null)[]): void {
  keptStore.write(keptFile(work), { version: 1, sourceHash: work.entry.hash, sections });
}

export function keepUnchanged(work: Work, source: Page, old: Page): void {
  if (keptStore.read(keptFile(work))?.sourceHash === work.entry.hash) return;
  const records = acceptedSections(work);
  if (!records) return;
  const sections = reusableSections(source, old, records, work.entry.edited);
  // With no section changed, it was reopened for its wording, and the worker has a free hand.
  const sameSource =
    records.length === sections.length &&
    recordSections(source, old).every((now, at) => now.source === records[at]?.source);
  saveKept(work, sameSource || !sections.some(Boolean) ? [] : sections);
}

/** Once the master has seen the page, it may ask for changes anywhere in it. */
export function releaseKept(work: Work): void {
  if (keptSections(work).length > 0) saveKept(work, []);
}
