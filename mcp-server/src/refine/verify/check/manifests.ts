// In a manifest that a check shares with the rest of the project, only the check's own keys are put back.
import { isDeepStrictEqual } from 'node:util';
import * as toml from 'smol-toml';
import * as yaml from 'yaml';
import { asRecord } from '../../../platform/collections.ts';

type Manifest = Record<string, unknown>;

interface Format {
  parse(text: string): unknown;
  stringify(manifest: Manifest): string;
}

/** Sections are kept as text. `[mypy-foo]` and `[coverage:run]` belong to the keys `mypy` and `coverage`. */
const INI: Format = {
  parse(text) {
    const sections: Record<string, string> = {};
    for (const section of text.split(/^(?=\[)/m)) {
      const key = /^\[(tool:\w+|\w+)/.exec(section)?.[1] ?? '';
      sections[key] = `${sections[key] ?? ''}${section.trim()}\n\n`;
    }
    return sections;
  },
  stringify: (sections) => Object.values(sections).join(''),
};

function formatOf(path: string): Format {
  if (path.endsWith('.toml')) return toml;
  if (path.endsWith('.yaml')) return yaml;
  if (!path.endsWith('.json')) return INI;
  return { parse: (text) => JSON.parse(text.trim()), stringify: (value) => `${JSON.stringify(value, null, 2)}\n` };
}

/** Empty for a file that is absent, and undefined for one that does not parse. */
export function parseManifest(path: string, text: string | undefined): Manifest | undefined {
  try {
    return text === undefined ? {} : asRecord(formatOf(path).parse(text));
  } catch {
    return undefined;
  }
}

export const valueAt = (manifest: Manifest, key: string[]): unknown =>
  key.reduce<unknown>((value, part) => asRecord(value)[part], manifest);

/** `after` with these keys as `before` had them. It is the very same text if none of them changed. */
export function withOriginalKeys(path: string, keys: string[][], before: string | undefined, after: string): string {
  const [old, now] = [parseManifest(path, before), parseManifest(path, after)];
  // Mending a manifest that did not parse is work, and leaves nothing to compare with.
  if (!old) return after;
  if (!now) return before ?? '';
  const changed = keys.filter((key) => !isDeepStrictEqual(valueAt(old, key), valueAt(now, key)));
  for (const key of changed) {
    let holder = now;
    for (const part of key.slice(0, -1)) {
      holder[part] = asRecord(holder[part]);
      holder = asRecord(holder[part]);
    }
    const [name, value] = [key.at(-1) ?? '', valueAt(old, key)];
    if (value === undefined) delete holder[name];
    else holder[name] = value;
  }
  return changed.length > 0 ? formatOf(path).stringify(now) : after;
}
