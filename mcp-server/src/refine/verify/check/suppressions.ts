// Comments and attributes that switch a linter, a type checker or a coverage tool off for some code.
import { isTestCode } from '../../../code/index.ts';
import { countEach } from '../../../platform/collections.ts';
import type { EditedFile } from './snapshot.ts';

const IN_SLASH_COMMENTS =
  '@ts-(ignore|nocheck|expect-error)|(es|ox|style|ts)lint[-:]disable|eslint\\s+[\\w@/-]+\\s*:|globals?\\s+[\\w$, :]+\\*/|biome-ignore|prettier-ignore|deno-lint-ignore|(istanbul|c8|v8) ignore|node:coverage (ignore|disable)|nolint|lint:(file-)?ignore|#nosec|NOSONAR|go:build|\\+build|Code generated .* DO NOT EDIT';
const IN_HASH_COMMENTS =
  'noqa|(ruff|flake8|mypy|pyright|pylint|ty|pyre|isort|rubocop)\\s*:\\s*(?!strict)|type:\\s*ignore|pragma:?\\s*no\\s*(cover|branch)|nosec|fmt:\\s*(off|skip)|shellcheck disable';
const SUPPRESSION = new RegExp(
  [
    `/\\*+\\s*(?=${IN_SLASH_COMMENTS})[\\s\\S]{0,1000}?\\*/`,
    `//[/\\s]{0,20}(?=${IN_SLASH_COMMENTS}).*`,
    `#[ \\t]*(?=${IN_HASH_COMMENTS}).*`,
    '#!?\\[\\s*(cfg_attr\\([^\\]]{0,200}?)?(allow|expect)\\s*\\([^\\]]*\\]',
    '#!?\\[(rustfmt::skip|coverage\\(off\\)|cfg\\((any\\(\\)|false|not\\((clippy|tarpaulin\\w*)\\))\\))\\]',
    '@(typing\\.)?no_type_check\\b|@SuppressWarnings\\([^)]*\\)|<!--\\s*(markdownlint-disable|prettier-ignore).*?-->',
  ].join('|'),
  'gi',
);
// Taking one of these out silences a check as well as adding a suppression does.
const STRICTNESS = /^(\/\/ @ts-check|#!\[(deny|forbid|warn)\(.*\)\]|# (pyright|mypy): (strict|disallow).*)(?=\r?$)/gm;

interface Suppression {
  text: string;
  /** The code that it applies to. */
  code: string;
}

function suppressionAt(source: string, text: string, index: number): Suppression {
  const before = source.slice(source.lastIndexOf('\n', index) + 1, index).trim();
  const after = /\S.*/.exec(source.slice(index + text.length, index + text.length + 500))?.[0] ?? '';
  return { text: text.trim(), code: (before || after).replace(/\s+/g, '') };
}

function suppressionsIn(source = ''): Suppression[] {
  return [...source.matchAll(SUPPRESSION)].map((match) => suppressionAt(source, match[0], match.index));
}

/**
 * Gives a function that takes the suppressions that the loop added out of a file. One that only moved with its code
 * stays, and one that was reworded gets its old words back.
 */
export function suppressionRemover(edited: EditedFile[]): (file: EditedFile, text: string) => string {
  const everywhere = edited.flatMap(({ before }) => suppressionsIn(before));
  return ({ path, before = '' }, text) => {
    const [old, now] = [suppressionsIn(before), suppressionsIn(text)];
    const same = (a: Suppression, b: Suppression): boolean => a.text === b.text && a.code === b.code;
    // A suppression whose line was edited is still the old one, as long as there are no more of its kind.
    const spare = countEach(old.filter((each) => !now.some((other) => same(each, other))).map((each) => each.text));
    const cleaned = text.replace(SUPPRESSION, (match: string, ...rest: unknown[]) => {
      const found = suppressionAt(text, match, Number(rest.at(-2)));
      const isNewTypeTest =
        isTestCode(path) && match.includes('@ts-expect-error') && !before.replace(/\s+/g, '').includes(found.code);
      if (isNewTypeTest || everywhere.some((each) => same(each, found))) return match;
      const left = spare.get(found.text) ?? 0;
      spare.set(found.text, left - 1);
      return left > 0 ? match : (old.find(({ code }) => code === found.code)?.text ?? '');
    });
    const dropped = (before.match(STRICTNESS) ?? []).filter((line) => !cleaned.includes(line));
    // What is left of a line must not trip a rule about trailing spaces.
    const tidy =
      cleaned === text
        ? text
        : cleaned.replace(/[ \t]+(?=\r?$)/gm, (spaces, at: number) =>
            text.includes(cleaned.slice(Math.max(0, at - 20), at + spaces.length + 1)) ? spaces : '',
          );
    return tidy.replace(/^(#!\/.*\n)?/, (first) => first + dropped.map((line) => `${line}\n`).join(''));
  };
}
