import * as z from 'zod';
import { readConfig } from '../platform/config.ts';
import { type MessageUsage, totalTokens } from './transcript/tokens.ts';

/** The day that the table below was last checked. docs/arc.md says against what. */
export const PRICES_DATE = '2026-12-25';

const DOLLARS_PER_SEARCH = 0.01;

/** US dollars per million tokens. */
export interface Rates {
  input: number;
  output: number;
  cacheRead: number;
  cacheWrite5m: number;
  cacheWrite1h: number;
}

export interface Price extends Rates {
  /** What fast mode multiplies every rate by. Without it a fast request is unpriced. */
  fastMultiplier?: number;
  longPrompt?: Rates & { aboveTokens: number };
}

/** Takes a model id as any provider spells it, or an alias such as `sonnet`. Null means unpriced, never free. */
export type PriceLookup = (model: string) => Price | null;

function rates(input: number, output: number, cacheRead = input / 10): Rates {
  return { input, output, cacheRead, cacheWrite5m: input * 1.25, cacheWrite1h: input * 2 };
}

const TABLE: [models: string[], price: Price][] = [
  [['fable-5-2'], rates(8, 40, 0.2)],
  [['fable-5-1', 'mythos-5-1'], rates(10, 50, 0.25)],
  [['fable-5', 'mythos-5'], rates(10, 50)],
  [['opus-5-6'], rates(4, 20, 0.2)],
  [['opus-5-5'], { ...rates(4, 20, 0.2), fastMultiplier: 2 }],
  [['opus-5', 'opus-4-8'], { ...rates(5, 25), fastMultiplier: 2 }],
  [['opus-4-7', 'opus-4-6', 'opus-4-5'], rates(5, 25)],
  [['opus-4-1', 'opus-4', '3-opus'], rates(15, 75)],
  [['sonnet-5-6', 'sonnet-5-5'], rates(2, 10, 0.1)],
  [['sonnet-5'], rates(2, 10)],
  [['sonnet-4-6', 'sonnet-4-5', 'sonnet-4', '3-7-sonnet'], rates(3, 15)],
  [['haiku-5-5'], { ...rates(0.1, 0.5), longPrompt: { ...rates(0.5, 2.5), aboveTokens: 100_000 } }],
  [['haiku-4-5'], rates(1, 5)],
  [['3-5-haiku'], rates(0.8, 4)],
];
const ALIASES = new Map([
  ['fable', 'fable-5-2'],
  ['opus', 'opus-5-6'],
  ['sonnet', 'sonnet-5-6'],
  ['haiku', 'haiku-5-5'],
]);

const dollars = z.number().nonnegative();
const configured = z.record(
  z.string(),
  z.strictObject({
    input: dollars,
    output: dollars,
    cacheRead: dollars.optional(),
    cacheWrite5m: dollars.optional(),
    cacheWrite1h: dollars.optional(),
    fastMultiplier: z.number().positive().optional(),
  }),
);

/** The model that the client takes an alias for: the user's own choice, or else its provider's default. */
function resolveAlias(name: string): string {
  const alias = name.replace(/\[\w+\]$/, '');
  if (!ALIASES.has(alias)) return name;
  const isOnBedrock = /^(1|true|yes|on)$/i.test(process.env.CLAUDE_CODE_USE_BEDROCK ?? '');
  const byDefault = alias === 'haiku' && isOnBedrock ? 'haiku-4-5' : ALIASES.get(alias);
  return process.env[`ANTHROPIC_DEFAULT_${alias.toUpperCase()}_MODEL`] || (byDefault ?? name);
}

/** `us.anthropic.claude-opus-4-1-20250805-v1:0` is `opus-4-1`. A newer version never borrows an older one's price. */
function modelKey(model: string): string {
  return resolveAlias(model.trim().toLowerCase())
    .toLowerCase()
    .replace(/^.*claude-/, '')
    .replace(/\[\w+\]$/, '')
    .replace(/-v\d+(:\d+)?$/, '')
    .replace(/[-@](\d{8}|latest)$/, '')
    .replaceAll('.', '-')
    .replace(/-0$/, '');
}

/** The built-in table, extended and overridden by the `prices` section of the project's `.stoa.json`. */
export function loadPrices(root: string): PriceLookup {
  const prices = new Map(TABLE.flatMap(([models, price]) => models.map((model): [string, Price] => [model, price])));
  for (const [model, price] of Object.entries(readConfig(root, 'prices', configured))) {
    prices.set(modelKey(model), { ...rates(price.input, price.output), ...price });
  }
  const found = new Map<string, Price | null>();
  return (model) => {
    if (!found.has(model)) found.set(model, prices.get(modelKey(model)) ?? null);
    return found.get(model) ?? null;
  };
}

/** What one request cost in US dollars; null if its model is unpriced. */
export function costOf(usage: MessageUsage, priceOf: PriceLookup): number | null {
  const tokens = totalTokens(usage);
  if (tokens === 0) return 0;
  const price = priceOf(usage.model);
  const multiplier = usage.fast ? price?.fastMultiplier : 1;
  if (!price || multiplier === undefined) return null;
  const rate = price.longPrompt && tokens - usage.output > price.longPrompt.aboveTokens ? price.longPrompt : price;
  const microDollars =
    usage.input * rate.input +
    usage.output * rate.output +
    usage.cacheRead * rate.cacheRead +
    usage.cacheWrite5m * rate.cacheWrite5m +
    usage.cacheWrite1h * rate.cacheWrite1h;
  return (microDollars * multiplier) / 1e6 + (usage.searches ?? 0) * DOLLARS_PER_SEARCH;
}

/** What several requests cost; null if any is unpriced, and then its model is added to `unpriced`. */
export function totalCost(usages: Iterable<MessageUsage>, priceOf: PriceLookup, unpriced?: Set<string>): number | null {
  let total: number | null = 0;
  for (const usage of usages) {
    const cost = costOf(usage, priceOf);
    if (cost === null) unpriced?.add(usage.fast ? `${usage.model} in fast mode` : usage.model);
    total = cost === null || total === null ? null : total + cost;
  }
  return total;
}
