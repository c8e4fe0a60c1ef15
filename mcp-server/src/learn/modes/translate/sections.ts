// Which sections of an edited source already have an accepted translation.

import { append } from '../../../platform/collections.ts';
import { sha256 } from '../../../platform/hash.ts';
import type { Page, Section } from './markdown/page.ts';

export interface SectionRecord {
  source: string;
  translation: string;
}

function sectionTexts({ text, sections }: Page): string[] {
  return sections.map(({ start }, index) => text.slice(start, sections[index + 1]?.start));
}

function sectionHash(text: string): string {
  return sha256(text.trimEnd()).slice(0, 16);
}

/** `target` is an accepted translation of `source`, so their sections correspond in order. */
export function recordSections(source: Page, target: Page): SectionRecord[] {
  const translations = sectionTexts(target);
  return sectionTexts(source).map((text, index) => ({
    source: sectionHash(text),
    translation: sectionHash(translations[index] ?? ''),
  }));
}

/** The sections of a source that its accepted translation does not cover. */
export function newSections(source: Page, records: SectionRecord[]): { section: Section; text: string }[] {
  const known = new Set(records.map((record) => record.source));
  return sectionTexts(source)
    .map((text, index) => ({ section: source.sections[index] as Section, text }))
    .filter(({ text }) => !known.has(sectionHash(text)));
}

/**
 * For each section of the new source, the text of its old translation if the section is unchanged, wherever it has
 * moved. `edited` says that a person changed the old translation, which is then matched by position.
 */
export function reusableSections(
  source: Page,
  old: Page,
  records: SectionRecord[],
  edited: boolean,
): (string | null)[] {
  const texts = sectionTexts(old);
  const byHash = new Map(texts.map((text) => [sectionHash(text), text]));
  const waiting = new Map<string, string[]>();
  for (const [index, record] of records.entries()) {
    const text =
      byHash.get(record.translation) ?? (edited && texts.length === records.length ? texts[index] : undefined);
    if (text !== undefined) append(waiting, record.source, text);
  }
  return sectionTexts(source).map((text) => waiting.get(sectionHash(text))?.shift() ?? null);
}

/** The translation with each kept section put back as it was. Both have the source's sections, in order. */
export function restoreSections(target: Page, kept: (string | null)[]): string {
  return sectionTexts(target)
    .map((text, index) => {
      const old = kept[index];
      return old == null || old.trim() === '' ? text : old.trimEnd() + text.slice(text.trimEnd().length);
    })
    .join('');
}
