// What is new in the loop's edits, and how a finding points at it.
import { withDeadline } from '../../../platform/deadline.ts';
import { lineAt, oneLine, truncate } from '../../../platform/text.ts';
import type { Finding } from '../model.ts';
import { mentions, type Syntax } from '../syntax/tree.ts';
import type { ParsedEdit } from './source.ts';

/** A pattern of code, and the words that say what such code does. */
export type Sign = [what: string, pattern: RegExp];

/** A place in the new code, and the words that say what it does. */
export type Suspect = [what: string, node: Syntax | undefined];

export const anyOf = (...patterns: RegExp[]): RegExp =>
  new RegExp(patterns.map(({ source }) => source).join('|'), 'gm');

/** Code without what a formatter would change. */
export const bare = (code: string): string => code.replace(/[\s();]/g, '').replaceAll("'", '"');

function findingAt(kind: Finding['kind'], path: string, what: string, source: string, line: number): Finding {
  const code = truncate(oneLine(source.split('\n')[line - 1] ?? ''), 120);
  return { kind, files: [path], detail: `${path}:${line} ${what}: ${code}` };
}

/** A finding for the first of a file's suspects that was found. */
export function firstSuspect(kind: Finding['kind'], path: string, suspects: Suspect[]): Finding[] {
  const [what = '', node] = suspects.find(([, each]) => each) ?? [];
  return node ? [findingAt(kind, path, what, node.source, node.line)] : [];
}

/** A finding for each sign of which the edited files together hold more than they did. */
export function findSigns(kind: Finding['kind'], edits: ParsedEdit[], signs: Sign[]): Finding[] {
  return signs.flatMap(([what, pattern]) => {
    const count = (text = ''): number => text.match(pattern)?.length ?? 0;
    const rises = edits.map(({ path, old, now }) =>
      withDeadline(`Reading ${path}`, () => count(now?.source) - count(old?.source)),
    );
    const edit = edits[rises.findIndex((rise) => rise > 0)];
    if (!edit?.now || rises.reduce((a, b) => a + b) <= 0) return [];
    const { source } = edit.now;
    const lines = [...source.matchAll(pattern)].map(({ index }) => lineAt(source, index));
    const isOld = (line: number): boolean => !!edit.old?.source.includes(source.split('\n')[line - 1]?.trim() ?? '');
    return findingAt(kind, edit.path, what, source, lines.find((line) => !isOld(line)) ?? lines[0] ?? 1);
  });
}

/** The code of all edited files as it was. Code that only moved between them is not new. */
export class OldCode {
  private readonly source: string;
  private readonly code: string;
  readonly numbers: Set<number>;

  constructor(edits: ParsedEdit[]) {
    this.source = edits.map(({ old }) => old?.source ?? '').join('\n');
    this.code = bare(this.source);
    this.numbers = numbersIn(this.source);
  }

  has({ text }: { text: string }): boolean {
    return this.code.includes(bare(text));
  }

  mentions(word: string): boolean {
    return mentions(this.source, word);
  }
}

export function numbersIn(text: string): Set<number> {
  const written = text.match(/(?<![\w.])\d+([_,]\d{3})*(\.\d+)?/g) ?? [];
  return new Set(written.flatMap((each) => [each.replace(/[_,]/g, ''), ...each.split(',')].map(Number)));
}
