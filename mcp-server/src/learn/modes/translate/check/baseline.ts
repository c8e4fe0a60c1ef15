// The problems that a team has taken note of, so that only new ones fail.

import { existsSync } from 'node:fs';
import { join } from 'node:path';
import * as z from 'zod';
import { groupBy } from '../../../../platform/collections.ts';
import { Refusal } from '../../../../platform/errors.ts';
import { readJson, readText, writeJson } from '../../../../platform/files.ts';
import { plural, someOf } from '../../../../platform/text.ts';
import { type Problem, SEVERITIES, type Severity } from './problem.ts';

const knownSchema = z.object({
  /** The translation, from the project's root. */
  path: z.string(),
  kind: z.string(),
  severity: z.enum(SEVERITIES),
  section: z.string().optional(),
  message: z.string(),
});
const baselineSchema = z.object({ version: z.literal(1), problems: z.array(knownSchema) });

export type KnownProblem = z.output<typeof knownSchema>;

/** A problem is known by what its message quotes, so that it stays known when lines move. */
function identityOf({ kind, section = '', message }: Omit<KnownProblem, 'path'>): string {
  return JSON.stringify([kind, section, message.match(/"[^"]*"|#[^\s}]+/g)]);
}

export class Baseline {
  private readonly byPath: Map<string, KnownProblem[]>;
  private readonly checked = new Set<string>();
  private readonly mended: KnownProblem[] = [];

  /** `root` is the project's. */
  constructor(
    private readonly root: string,
    private readonly known: KnownProblem[] = [],
  ) {
    this.byPath = groupBy(known, ({ path }) => path);
  }

  /** `name` is the file as messages should show it. */
  static read(root: string, file: string, name: string): Baseline {
    if (!existsSync(file)) throw new Refusal(`The baseline ${name} does not exist. Make it with --write-baseline.`);
    const { data } = baselineSchema.safeParse(readJson(file));
    if (data) return new Baseline(root, data.problems);
    throw new Refusal(`${name} is not a baseline that this stoa can read. Make a new one with --write-baseline.`);
  }

  /** The baseline that writing `file` would replace. Any other file there is refused. */
  static toReplace(root: string, file: string, name: string): Baseline {
    try {
      return readText(file)?.trim() ? Baseline.read(root, file, name) : new Baseline(root);
    } catch (error) {
      if (!(error instanceof Refusal)) throw error;
      throw new Refusal(`${name} exists and is not a baseline, so it was left alone. Delete it, or name another file.`);
    }
  }

  /** The problems of one translation that are new. Each known problem covers one that is no graver than it was. */
  newAmong(path: string, problems: Problem[]): Problem[] {
    const waiting = groupBy(this.byPath.get(path) ?? [], identityOf);
    const takeKnown = (problem: Problem, severity: Severity): boolean => {
      const alike = waiting.get(identityOf(problem)) ?? [];
      const at = alike.findIndex((known) => known.severity === severity);
      return at >= 0 && alike.splice(at, 1).length > 0;
    };
    const fresh = problems
      .filter((problem) => !takeKnown(problem, problem.severity))
      .filter((problem) => !takeKnown(problem, 'error'));
    this.checked.add(path);
    this.mended.push(...[...waiting.values()].flat());
    return fresh;
  }

  /** What it says of other pages that are still there, such as another language's. */
  private get elsewhere(): KnownProblem[] {
    return this.known.filter(
      ({ path, kind }) => !this.checked.has(path) && (kind === 'file' || existsSync(join(this.root, path))),
    );
  }

  /** Names the known problems that no longer occur, on a page that was checked or is gone. They could come back unseen. */
  describeStale(name: string): string | undefined {
    const kept = new Set(this.elsewhere);
    const stale = [...this.mended, ...this.known.filter((each) => !this.checked.has(each.path) && !kept.has(each))];
    if (stale.length === 0) return undefined;
    const pages = someOf([...new Set(stale.map(({ path }) => path))]);
    return `The baseline ${name} is stale: ${plural(stale.length, 'problem')} in it no longer ${stale.length === 1 ? 'occurs' : 'occur'} (${pages}). Renew it with --write-baseline.`;
  }

  /** Saves `found` in place of what it knew of the pages that were checked. */
  write(file: string, found: KnownProblem[]): void {
    const problems = [...this.elsewhere, ...found]
      .map((problem) => knownSchema.parse(problem))
      .sort((a, b) => Number(a.path > b.path) - Number(a.path < b.path));
    writeJson(file, { version: 1, problems });
  }
}
