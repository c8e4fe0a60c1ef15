// Glossaries and ledgers come from spreadsheets, which save in the legacy encoding of the translator's language.

import { legacyHookDecode } from '@exodus/bytes/encoding.js';
import { decodeExactText } from '../../../platform/encoding.ts';
import { relativeTo } from '../../../platform/paths.ts';
import { toLf } from '../../../platform/text.ts';
import { readIfFile } from '../../queue/store/hashes.ts';
import { type Change, parseLedger } from './check/allowed-changes.ts';
import { filesUnder, isFile } from './mirror.ts';

export type LegacyEncoding = 'Shift_JIS' | 'Windows-1252';

export interface SavedTable {
  text: string;
  /** Set if the file is not Unicode. */
  readAs?: LegacyEncoding;
}

/** Whether a page is written in Japanese, as against one that only names the language. */
function isJapanese(page: string): boolean {
  const count = (letters: RegExp): number => page.match(letters)?.length ?? 0;
  return 20 * count(/[\p{sc=Hiragana}\p{sc=Katakana}\p{sc=Han}]/gu) > count(/\p{L}/gu);
}

/** The encoding follows from the language, never from the table's bytes. `pages` are samples of either language. */
export function legacyEncodingOf(language: string | undefined, pages: string[]): LegacyEncoding {
  return /^(ja|jp)([-_]|$)|japanese|日本語/i.test(language ?? '') || pages.some(isJapanese)
    ? 'Shift_JIS'
    : 'Windows-1252';
}

/** Null if there is no such file. */
export function readTable(path: string, legacy: () => LegacyEncoding): SavedTable | null {
  const bytes = readIfFile(path);
  if (!bytes) return null;
  const text = decodeExactText(bytes);
  if (text !== null) return { text: toLf(text) };
  const readAs = legacy();
  return { text: toLf(legacyHookDecode(bytes, readAs)), readAs };
}

/** The rows of a ledger, or of a folder of them. Messages name the files as seen from `from`. */
export function readLedgers(path: string, from: string, legacy: () => LegacyEncoding): Change[] {
  const files = isFile(path) ? [path] : filesUnder(path, (name) => /\.tsv$/i.test(name));
  return files.flatMap((file) => parseLedger(readTable(file, legacy)?.text ?? '', relativeTo(from, file)));
}
