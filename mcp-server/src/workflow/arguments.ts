// The one reader of a workflow's arguments, whether they were typed after a slash command or in a shell.
import { UsageError } from '../platform/errors.ts';
import { type FlagShapes, type SplitArguments, splitTyped, splitWords } from './split-arguments.ts';

export type { FlagShapes };

export class Arguments {
  readonly positionals: string[];
  /** Known flags that stood inside an unquoted value, which they do not end. */
  readonly swallowed: string[];
  private readonly flags: SplitArguments['flags'];

  /** `given` is the text after a slash command, or the words that a shell has already split. */
  constructor(given: string | string[], shapes: FlagShapes) {
    const split = typeof given === 'string' ? splitTyped(given, shapes) : splitWords(given, shapes);
    this.positionals = split.positionals;
    this.flags = split.flags;
    this.swallowed = split.swallowed;
  }

  has(flag: string): boolean {
    return this.flags.has(flag);
  }

  all(flag: string): string[] {
    return this.flags.get(flag) ?? [];
  }

  /** For a flag whose later value overrides an earlier one. */
  last(flag: string): string | undefined {
    return this.all(flag).at(-1);
  }

  /** For a flag that may not be given two different values. */
  one(flag: string): string | undefined {
    if (new Set(this.all(flag)).size > 1) throw new UsageError(`--${flag} is given twice.`);
    return this.last(flag);
  }

  count(flag: string, most = 1000): number | undefined {
    const text = this.one(flag);
    if (text === undefined) return undefined;
    if (/^\d+$/.test(text) && Number(text) >= 1 && Number(text) <= most) return Number(text);
    throw new UsageError(`--${flag} must be a whole number from 1 to ${most}, not ${JSON.stringify(text)}.`);
  }
}

/** The choice that `typed` names, in any letter case and with hyphens for underscores. */
export function findChoice<Choice extends string>(choices: readonly Choice[], typed: string): Choice | undefined {
  return choices.find((choice) => choice === typed.toLowerCase().replaceAll('-', '_'));
}

/** Adds the usage line to whatever `parse` refuses. */
export function withUsage<T>(usage: string, parse: () => T): T {
  try {
    return parse();
  } catch (error) {
    throw error instanceof UsageError ? new UsageError(`${error.message}\nUsage: ${usage}`) : error;
  }
}
