import { Refusal } from '../../../../platform/errors.ts';
import { escapeRegExp, printable } from '../../../../platform/text.ts';
import { parseTsv } from '../../../../platform/tsv.ts';
import { readable } from '../markdown/page.ts';
import { quote, type Report } from './problem.ts';
import type { Match } from './structure.ts';

const GLOSSARY_COLUMNS = ['term', 'translation'] as const;

export interface Term {
  term: string;
  /** Any one of these will do. */
  translations: string[];
  /** Two rows decide it differently, so each use needs judgement. */
  conflict: boolean;
}

const LETTER = '[\\p{sc=Latin}\\p{sc=Cyrillic}\\p{sc=Greek}\\p{N}]';
/** Not in the middle of a word, in the scripts that put spaces between words. */
const EDGE = `(?:(?<!${LETTER})|(?!${LETTER}))`;

function fold(text: string): string {
  return text.normalize('NFKC').toLowerCase();
}

export class Glossary {
  private readonly terms = new Map<string, Term>();
  hasConflicts = false;
  private readonly remark: string;
  private readonly pattern: RegExp | undefined;

  /** `text` is tab-separated, with the columns `term` and `translation`; an empty translation keeps the term. `readAs` is the legacy encoding that it was read in, if any. */
  constructor(text = '', fileName = 'The glossary', readAs?: string) {
    this.remark = readAs
      ? ` ${fileName} is not UTF-8 and was read as ${readAs}; if that is wrong, save it as UTF-8.`
      : '';
    if (readAs && text.includes('\uFFFD'))
      throw new Refusal(`${fileName} is neither UTF-8 nor ${readAs}. Save it as UTF-8.`);
    for (const { line, cells } of text.trim() ? parseTsv(text, GLOSSARY_COLUMNS, fileName) : []) {
      const term = readable(printable(cells.term)).normalize('NFC');
      if (!term) throw new Refusal(`${fileName}, line ${line}: the term is empty. Fill it in or delete the row.`);
      const translations = (readable(printable(cells.translation)) || term).split('|').map(readable).filter(Boolean);
      const earlier = this.terms.get(term.toLowerCase());
      const all = [...new Set([...(earlier?.translations ?? []), ...translations])];
      const conflict = earlier !== undefined && (earlier.conflict || all.length > earlier.translations.length);
      this.hasConflicts ||= conflict;
      this.terms.set(term.toLowerCase(), { term, translations: all, conflict });
    }
    // The longest first, so that "Acme Translator" is not taken for "Acme".
    const escaped = [...this.terms.keys()].sort((a, b) => b.length - a.length).map(escapeRegExp);
    if (escaped.length > 0) this.pattern = new RegExp(`${EDGE}(${escaped.join('|')})(?:e?s)?${EDGE}`, 'giu');
  }

  get isEmpty(): boolean {
    return this.terms.size === 0;
  }

  /** A term with a capital letter is a name, and matches only in that spelling. */
  termsIn(prose: string): Term[] {
    if (!this.pattern) return [];
    const found = new Set<Term>();
    for (const [, written = ''] of readable(prose).normalize('NFC').matchAll(this.pattern)) {
      const entry = this.terms.get(written.toLowerCase());
      if (entry && (entry.term === written || entry.term === entry.term.toLowerCase())) found.add(entry);
    }
    return [...found];
  }

  check([source, target]: Match, report: Report): void {
    for (const { term, translations } of this.termsIn(source.prose)) {
      const words = readable(target.prose).normalize('NFC');
      const kept = translations.length === 1 && translations[0] === term;
      // A translation may be inflected, but a name that is kept must stand whole, in its own spelling.
      const isName = kept && term !== term.toLowerCase();
      const whole = isName && new RegExp(`${EDGE}${escapeRegExp(term)}s?${EDGE}`, 'u');
      if (whole ? whole.test(words) : translations.some((word) => fold(words).includes(fold(word)))) continue;
      const rule = kept ? 'stays as it is' : `is ${translations.map((word) => quote(word)).join(' or ')}`;
      report(
        'glossary',
        { line: target.line, sourceLine: source.line },
        `By the glossary, ${quote(term)} ${rule}.${this.remark}`,
        'warning',
      );
    }
  }
}
