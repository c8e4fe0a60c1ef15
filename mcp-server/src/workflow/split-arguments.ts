// Splits what a person typed after a slash command. Shell-style libraries would expand `$HOME`,
// drop `#12` or choke on `don't`; here text is only ever cut, never changed.
import { UsageError } from '../platform/errors.ts';

export interface FlagShapes {
  /** Flags whose value is free text: unquoted, it runs to the next known flag. */
  text?: string[];
  /** Flags whose value is one word. */
  word?: string[];
  switches?: string[];
  /** For a text flag, the only flags that end its unquoted value. */
  endedBy?: Record<string, string[]>;
}

export interface SplitArguments {
  /** The stretches of text that belong to no flag, without their quotes. */
  positionals: string[];
  /** Each flag's values in order; a switch has an empty one. */
  flags: Map<string, string[]>;
  swallowed: string[];
}

const CLOSERS: Record<string, string> = { '"': '"”', '“': '”"“', '”': '”', '„': '“”', "'": "'’", '‘': "’'" };
const FLAG = /(--|[—–]-?)([a-z][a-z-]*)(=|(?=\s|$))/iy;

class Scanner {
  at = 0;
  readonly swallowed: string[] = [];
  constructor(
    readonly text: string,
    readonly known: Set<string>,
  ) {}

  skipSpace(from: number): number {
    const space = /\s*/y;
    space.lastIndex = from;
    return from + (space.exec(this.text)?.[0].length ?? 0);
  }

  flagAt(index: number): { name: string; end: number; known: boolean; hasValue: boolean } | null {
    FLAG.lastIndex = index;
    const match = FLAG.exec(this.text);
    if (!match) return null;
    const name = (match[2] ?? '').toLowerCase();
    const known = this.known.has(name);
    return known || match[1] === '--' ? { name, end: FLAG.lastIndex, known, hasValue: match[3] === '=' } : null;
  }

  /**
   * A quote opens a value only if its partner closes it: at the end, or before a flag. Otherwise,
   * as in `"a" and "b"`, the quotes are part of the text.
   */
  quotedValue(endsAtSpace: boolean): string | null {
    const opener = this.text.charAt(this.at);
    const closers = CLOSERS[opener];
    if (!closers) return null;
    const inner: number[] = [];
    let escapes = 0;
    for (let index = this.at + 1; index < this.text.length; index++) {
      if (!closers.includes(this.text.charAt(index))) continue;
      const escaped = this.text[index - 1] === '\\';
      const next = this.skipSpace(index + 1);
      const flag = next > index + 1 ? this.flagAt(next) : null;
      const balanced = inner.length % 2 === 0 && next > index + 1;
      const nextIsQuoted = inner.length === 0 && this.text[next] === opener;
      const closes =
        next === this.text.length || flag?.known || (balanced && (endsAtSpace || flag !== null || nextIsQuoted));
      if (closes && !(escaped && escapes % 2 === 1)) {
        const [first = 0] = inner;
        if (inner.length >= 2 && /^[^\s\d]["”'’]\s/.test(this.text.slice(first - 1, first + 2))) return null;
        const value = this.text.slice(this.at + 1, index);
        this.at = index + 1;
        return value.replaceAll(`\\${opener}`, opener);
      }
      const isApostrophe = /^\p{L}['’]\p{L}/u.test(this.text.slice(index - 1, index + 2));
      if (escaped) escapes++;
      else if (!isApostrophe) inner.push(index);
    }
    return null;
  }

  /** Up to the next flag at the start of a word. Only in a flag's value is an unknown flag just text. */
  bareText(inValue: boolean, endedBy?: string[]): string {
    const start = this.at;
    const wordStart = /\s+/g;
    wordStart.lastIndex = start;
    for (let gap = wordStart.exec(this.text); gap; gap = wordStart.exec(this.text)) {
      const flag = this.flagAt(wordStart.lastIndex);
      if (flag?.known && endedBy?.includes(flag.name) === false) this.swallowed.push(flag.name);
      else if (flag && (flag.known || !inValue)) {
        this.at = gap.index;
        return this.text.slice(start, gap.index);
      }
    }
    this.at = this.text.length;
    return this.text.slice(start).trimEnd();
  }

  bareWord(): string {
    const word = /^\S*/.exec(this.text.slice(this.at))?.[0] ?? '';
    this.at += word.length;
    return word;
  }
}

/** Throws a UsageError for an unknown flag or a flag without its value. */
export function splitTyped(typed: string, shapes: FlagShapes): SplitArguments {
  const { text = [], word = [], switches = [] } = shapes;
  const scanner = new Scanner(typed, new Set([...text, ...word, ...switches]));
  const result: SplitArguments = { positionals: [], flags: new Map(), swallowed: scanner.swallowed };
  for (scanner.at = scanner.skipSpace(0); scanner.at < typed.length; scanner.at = scanner.skipSpace(scanner.at)) {
    const flag = scanner.flagAt(scanner.at);
    if (!flag) {
      result.positionals.push(scanner.quotedValue(false) ?? scanner.bareText(false));
      continue;
    }
    if (!flag.known)
      throw new UsageError(`Unknown flag --${flag.name}. If it is part of your text, put that in quotes.`);
    scanner.at = scanner.skipSpace(flag.end);
    let value = '';
    if (switches.includes(flag.name)) {
      if (flag.hasValue) throw new UsageError(`--${flag.name} takes no value.`);
    } else {
      const isWord = word.includes(flag.name);
      if (!scanner.flagAt(scanner.at)?.known) {
        value =
          scanner.quotedValue(isWord) ??
          (isWord ? scanner.bareWord() : scanner.bareText(true, shapes.endedBy?.[flag.name]));
      }
      if (value.trim() === '') throw new UsageError(`--${flag.name} needs a value.`);
    }
    result.flags.set(flag.name, [...(result.flags.get(flag.name) ?? []), value]);
  }
  return result;
}

/** The same for words that a shell has already split and unquoted. */
export function splitWords(
  words: string[],
  { text = [], word = [], switches = [], endedBy }: FlagShapes,
): SplitArguments {
  const result: SplitArguments = { positionals: [], flags: new Map(), swallowed: [] };
  const known = [...text, ...word, ...switches];
  const flagName = (each = ''): string => /^--([a-z][a-z-]*)(=|$)/i.exec(each)?.[1]?.toLowerCase() ?? '';
  const rest = [...words];
  const takeWhile = (fits: (next: string) => boolean): string[] => {
    const end = rest.findIndex((each) => !fits(each));
    return rest.splice(0, end < 0 ? rest.length : end);
  };
  while (rest.length > 0) {
    const name = flagName(rest[0]);
    if (!name) {
      result.positionals.push(takeWhile((each) => !flagName(each)).join(' '));
      continue;
    }
    if (!known.includes(name)) throw new UsageError(`Unknown flag --${name}.`);
    const inline = rest.shift()?.slice(name.length + 2) ?? '';
    let value = '';
    if (switches.includes(name)) {
      if (inline) throw new UsageError(`--${name} takes no value.`);
    } else {
      value = inline ? inline.slice(1) : known.includes(flagName(rest[0])) ? '' : (rest.shift() ?? '');
      if (value.trim() === '') throw new UsageError(`--${name} needs a value.`);
      // A value that holds a space was quoted, and so is complete.
      if (text.includes(name) && !/\s/.test(value)) {
        const more = takeWhile((each) => !(endedBy?.[name] ?? known).includes(flagName(each)));
        result.swallowed.push(...more.map(flagName).filter((each) => known.includes(each)));
        value = [value, ...more].join(' ');
      }
    }
    result.flags.set(name, [...(result.flags.get(name) ?? []), value]);
  }
  return result;
}
