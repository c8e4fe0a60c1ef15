// A report is committed and shared, so it never repeats a credential that it reports.

import { mapTexts } from '../../platform/collections.ts';
import { maskSecrets } from '../../platform/secrets.ts';

export const MASK = '[masked]';
const PLACEHOLDER = /example|sample|dummy|fake|changeme|placeholder|your[-_ ]|x{4}|\*{3}|\.{3}|[<{$%(]/i;

/** The values on one line that masking would hide, without their quotes. */
function maskedValues(line: string, masked: string): string[] {
  if (masked === line) return [];
  const [first = '', ...rest] = masked.split(MASK);
  let at = first.length;
  return rest.map((kept, index) => {
    const end = index === rest.length - 1 ? line.length - kept.length : line.indexOf(kept, at + 1);
    const value = line.slice(at, Math.max(at, end));
    at = end + kept.length;
    return value.replace(/^(["'])(.*)\1$/, '$2');
  });
}

/** Code says `token=token` and `password: 'Password'` far more often than it holds a credential. */
function looksReal(value: string): boolean {
  return value.length >= 8 && /\d/.test(value) && /[a-z]/i.test(value) && !/\s/.test(value) && !PLACEHOLDER.test(value);
}

function hide(values: string[], text: string): string {
  return values.reduce((masked, value) => masked.replaceAll(value, MASK), text);
}

export interface Secret {
  line: number;
  value: string;
  likely: boolean;
}

export function findSecrets(text: string): Secret[] {
  const masked = maskSecrets(text);
  if (masked === text) return [];
  const lines = text.split('\n');
  return masked.split('\n').flatMap((each, index) =>
    maskedValues(lines[index] ?? '', each)
      .filter((value) => value.length >= 4)
      .map((value) => ({ line: index + 1, value, likely: looksReal(value) })),
  );
}

/** A copy of plain data in whose texts the likely secrets of `sources` are hidden. */
export function withoutSecrets<Data>(data: Data, sources: string[]): Data {
  const values = sources.flatMap(findSecrets).flatMap(({ likely, value }) => (likely ? value : []));
  values.sort((a, b) => b.length - a.length);
  return mapTexts(data, (text) => hide(values, text));
}

/** A function that hides the secrets of `source` in any text. `all` takes in the values that may be harmless. */
export function maskerFor(source: string, all: boolean): (text: string) => string {
  const lines = source.split('\n');
  const isLiteral = ({ line, value }: Secret): boolean =>
    /["']$|^\s*(export )?[A-Z_\d]+=$|:\/\/[^/]*:$/.test(lines[line - 1]?.split(value)[0] ?? '');
  const values = findSecrets(source)
    .filter((secret) => secret.likely || (all && isLiteral(secret)))
    .map(({ value }) => value)
    .sort((a, b) => b.length - a.length);
  return (text) => hide(values, text);
}
