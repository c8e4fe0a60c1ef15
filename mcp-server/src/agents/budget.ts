import * as z from 'zod';
import { UsageError } from '../platform/errors.ts';

export const budgetSchema = z.object({ unit: z.enum(['ms', 'usd', 'tokens']), amount: z.number(), text: z.string() });

export type Budget = z.output<typeof budgetSchema>;

const UNITS: [RegExp, Budget['unit'], number][] = [
  [/^s(ec(ond)?s?)?$/, 'ms', 1000],
  [/^min(ute)?s?$/, 'ms', 60_000],
  [/^h(ours?|rs?)?$/, 'ms', 3_600_000],
  [/^(usd|\$)$/, 'usd', 1],
  [/^tok(ens?)?$/, 'tokens', 1],
  [/^ktok(ens?)?$/, 'tokens', 1e3],
  [/^mtok(ens?)?$/, 'tokens', 1e6],
];

/** An amount as `--budget` would take it. */
export function formatBudget(unit: Budget['unit'], amount: number): string {
  const time = amount >= 3_600_000 ? ([3_600_000, 'h'] as const) : ([60_000, 'min'] as const);
  const [size, suffix] = { ms: time, usd: [1, 'usd'] as const, tokens: [1e6, 'Mtok'] as const }[unit];
  return `${Number((amount / size).toPrecision(3))}${suffix}`;
}

export function parseBudget(text: string): Budget {
  const [, dollar = '', digits, suffix = ''] = /^(\$?)(\d+(?:\.\d+)?)\s*([a-z$]*)$/.exec(text.toLowerCase()) ?? [];
  const [, unit, factor = 0] = UNITS.find(([pattern]) => pattern.test(dollar + suffix)) ?? [];
  const amount = Number(digits) * factor;
  if (unit && amount > 0) return { text, unit, amount };
  throw new UsageError(`--budget must be like 30min, 2h, 5usd or 2Mtok, not ${JSON.stringify(text)}.`);
}
