import * as z from 'zod';
import { UsageError } from '../platform/errors.ts';
import { NUMBER, toNumber } from '../platform/numbers.ts';
import { readMetric } from './metric.ts';

const comparison = z.enum(['<', '<=', '>', '>=', '==']);
const named = z.object({ id: z.string(), text: z.string() });

export const criterionSchema = z.discriminatedUnion('kind', [
  named.extend({ kind: z.literal('command'), command: z.string() }),
  named.extend({ kind: z.literal('metric'), command: z.string(), comparison, bound: z.number() }),
  named.extend({ kind: z.literal('judged') }),
]);

export type Comparison = z.output<typeof comparison>;
export type Criterion = z.output<typeof criterionSchema>;
export type CheckedCriterion = Exclude<Criterion, { kind: 'judged' }>;

export function judgedIds({ criteria }: { criteria: Criterion[] }): string[] {
  return criteria.filter(({ kind }) => kind === 'judged').map(({ id }) => id);
}

const MAX_CRITERIA = 50;
const PREFIX = /^\s*(cmd|metric)\s*:\s*/i;
// A second criterion in one value: a shell would run it as a command, and in prose nothing would run it.
const JOINED = /(?:[;,\n]|&&|\sand)\s*(?:cmd|metric):\s/i;
const BOUND = new RegExp(String.raw`(?<![<>=!])(<=|>=|==|<|>|≤|≥)\s*(${NUMBER})%?$`);
const SIGNS: Record<string, Comparison> = { '≤': '<=', '≥': '>=' };

/** People write commands as in Markdown, or quote them whole; a shell would misread both. */
function unwrap(command: string): string {
  const wrapped = /^`([^`]+)`$|^["“]([^"“”/\\ ]+ [^"“”]+)["”]$|^'([^'/\\ ]+ [^']+)'$/.exec(command);
  return wrapped ? (wrapped[1] ?? wrapped[2] ?? wrapped[3] ?? '') : command;
}

function requireSingle(text: string): void {
  const outsideQuotes = text.replace(/"[^"]*"|(?<!\w)'[^']*'|`[^`]*`/g, '""');
  if (!JOINED.test(outsideQuotes)) return;
  throw new UsageError(
    `${JSON.stringify(text)} holds more than one criterion. Give each its own --until, as in --until "cmd: npm test" --until "metric: node bench.js <= 120".`,
  );
}

function parseCriterion(text: string, id: string): Criterion {
  const prefix = PREFIX.exec(text);
  if (!prefix) return { id, text, kind: 'judged' };
  const rest = text.slice(prefix[0].length).trim();
  if (prefix[1]?.toLowerCase() === 'cmd') {
    if (!rest) throw new UsageError('"cmd:" needs a command, as in "cmd: npm test".');
    return { id, text, kind: 'command', command: unwrap(rest) };
  }
  const [whole, sign = '', bound = ''] = BOUND.exec(rest) ?? [];
  const command = unwrap(rest.slice(0, rest.length - (whole?.length ?? 0)).trim());
  if (!whole || !command || !Number.isFinite(toNumber(bound))) {
    throw new UsageError(
      `${JSON.stringify(text)} needs a command, one of < <= > >= ==, and a plain number, as in "metric: node bench.js <= 120".`,
    );
  }
  return { id, text, kind: 'metric', command, comparison: SIGNS[sign] ?? (sign as Comparison), bound: toNumber(bound) };
}

/** Freezes the `--until` values. `split`, the model's reading of the prose among them, takes that prose's place. */
export function freezeCriteria(until: string[], split: string[] = []): Criterion[] {
  until.forEach(requireSingle);
  const prose = until.filter((text) => !PREFIX.test(text));
  const typed = new Set(until.map((text) => text.trim()));
  const invented = split.find((text) => PREFIX.test(text) && !typed.has(text.trim()));
  if (invented) {
    throw new UsageError(
      `criteria only splits up prose; ${JSON.stringify(invented)} is a command that --until does not give.`,
    );
  }
  const parts = prose.length > 0 ? split.filter((text) => text.trim() && !PREFIX.test(text)) : [];
  if (parts.length > 0 && parts.length < prose.length) {
    throw new UsageError(`criteria must cover all ${prose.length} prose values of --until, and has ${parts.length}.`);
  }
  const firstProse = until.findIndex((text) => !PREFIX.test(text));
  const texts = until.flatMap((text, index) => {
    if (parts.length === 0 || PREFIX.test(text)) return text;
    return index === firstProse ? parts : [];
  });
  if (texts.length > MAX_CRITERIA) throw new UsageError(`A loop takes at most ${MAX_CRITERIA} criteria.`);
  return texts.map((text, index) => parseCriterion(text, `c${index + 1}`));
}

/** The value that `readMetric` finds, or null. */
export function lastNumber(output: string): number | null {
  const metric = readMetric(output);
  return 'value' in metric ? metric.value : null;
}

export function satisfies(value: number, comparison: Comparison, bound: number): boolean {
  return { '<': value < bound, '<=': value <= bound, '>': value > bound, '>=': value >= bound, '==': value === bound }[
    comparison
  ];
}
