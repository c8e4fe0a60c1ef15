import { UsageError } from '../platform/errors.ts';

export interface Budget {
  text: string;
  unit: 'ms' | 'usd' | 'tokens';
  amount: number;
}

const UNITS: [RegExp, Budget['unit'], number][] = [
  [/^s(ec(ond)?s?)?$/, 'ms', 1000],
  [/^min(ute)?s?$/, 'ms', 60_000],
  [/^h(ours?|rs?)?$/, 'ms', 3_600_000],
  [/^(usd|\$)$/, 'usd', 1],
  [/^tok(ens?)?$/, 'tokens', 1],
  [/^ktok(ens?)?$/, 'tokens', 1e3],
  [/^mtok(ens?)?$/, 'tokens', 1e6],
];

export function parseBudget(text: string): Budget {
  const [, dollar = '', digits, suffix = ''] = /^(\$?)(\d+(?:\.\d+)?)\s*([a-z$]*)$/.exec(text.toLowerCase()) ?? [];
  const [, unit, factor = 0] = UNITS.find(([pattern]) => pattern.test(dollar + suffix)) ?? [];
  const amount = Number(digits) * factor;
  if (unit && amount > 0) return { text, unit, amount };
  throw new UsageError(`--budget must be like 30min, 2h, 5usd or 2Mtok, not ${JSON.stringify(text)}.`);
}
