// Mapping rules: their form, and the table that holds them.
import { posix } from 'node:path';
import * as z from 'zod';
import { Refusal } from '../../../platform/errors.ts';
import { readExactText } from '../../../platform/files.ts';
import { resolveInside } from '../../../platform/paths.ts';
import { checked } from '../../../platform/schema.ts';
import { formatTsv, parseTsv, typedPath } from '../../../platform/tsv.ts';
import { MAPPINGS } from '../../model/run.ts';

const EXTENSIONS = new Map(
  `typescript:ts javascript:js node:js python:py golang:go rust:rs kotlin:kt c++:cpp c#:cs csharp:cs ruby:rb elixir:ex
  haskell:hs julia:jl shell:sh bash:sh powershell:ps1 markdown:md protobuf:proto terraform:tf
  tsx jsx mjs cjs go java swift scala dart php lua zig c sql graphql css scss html vue svelte json yaml yml toml xml mdx rst`
    .split(/\s+/)
    .flatMap((pair): [string, string][] => {
      const [name = '', extension = name] = pair.split(':');
      return [
        [name, extension],
        [extension, extension],
      ];
    }),
);

export const PLACEHOLDERS = ['{dir}', '{name}', '{Name}', '{kebab-name}', '{snake_name}', '{ext}'] as const;
const COLUMNS = ['mapping_mode', 'source_pattern', 'target_pattern'] as const;

/** The extension of files in a target such as `TypeScript`, `Python 3.12` or `.kt`. */
export function extensionFor(target: string): string | undefined {
  const name = target.trim().toLowerCase();
  return /^\.(\w+)$/.exec(name)?.[1] ?? EXTENSIONS.get(name.replace(/ ?[\d.]+$/, ''));
}

/** Forward slashes, with no `./` before and no `/` after. The project's root is empty. */
export function tidyPath(path: string): string {
  return posix
    .normalize(path.trim().replaceAll('\\', '/'))
    .replace(/(?<=.)\/$/, '')
    .replace(/^\.$/, '');
}

const target = z
  .string()
  .overwrite(tidyPath)
  .refine((path) => path !== '' && !/^(\.\.(\/|$)|\/|[a-z]:)/i.test(path), 'a target is a path inside the output root')
  .refine(
    (path) => !/[*{}\p{Cc}]/u.test(PLACEHOLDERS.reduce((rest, each) => rest.replaceAll(each, ''), path)),
    `a target takes no wildcard, and no placeholder but ${PLACEHOLDERS.join(' ')}`,
  );

export const ruleSchema = z
  .strictObject({
    mapping: z
      .preprocess(
        (given) => (typeof given === 'string' ? given.trim().toLowerCase().replace(/[ -]/g, '_') : given),
        z.enum(MAPPINGS),
      )
      .describe('generated_support adds files, such as package.json, to the one source that it names.'),
    source: z.string().trim().min(1).overwrite(tidyPath).describe('A glob of sources.'),
    targets: z
      .preprocess((given) => (typeof given === 'string' ? [given] : given), z.array(target).min(1).max(50))
      .describe(`Paths from the output root, which may use ${PLACEHOLDERS.join(' ')}.`),
  })
  .superRefine(({ mapping, targets }, context) => {
    const isSingle = mapping === 'one_to_one' || mapping === 'many_to_one';
    if (isSingle && targets.length > 1) context.addIssue(`${mapping} takes one target`);
    if (mapping === 'one_to_many' && targets.length < 2) context.addIssue('one_to_many takes two targets or more');
  });

export type Rule = z.output<typeof ruleSchema>;

export function formatRules(rules: Rule[]): string {
  return formatTsv(
    COLUMNS,
    rules.flatMap(({ mapping, source, targets }) =>
      targets.map((each) => ({ mapping_mode: mapping, source_pattern: source, target_pattern: each })),
    ),
  );
}

/** A row for each target. Rows with the same mapping and source are one rule. */
export function parseRules(text: string, fileName: string): Rule[] {
  const rules = new Map<string, { line: number; mapping: string; source: string; targets: string[] }>();
  for (const { line, cells } of parseTsv(text, COLUMNS, fileName)) {
    const [mapping, source] = [cells.mapping_mode.trim(), typedPath(cells.source_pattern)];
    const key = `${mapping.toLowerCase()}\t${source}`;
    const rule = rules.get(key) ?? { line, mapping, source, targets: [] };
    rules.set(key, { ...rule, targets: [...new Set([...rule.targets, typedPath(cells.target_pattern)])] });
  }
  return [...rules.values()].map(({ line, ...rule }) => checked(ruleSchema, rule, `${fileName}, line ${line}`));
}

export function readRules(root: string, path: string): Rule[] {
  const text = readExactText(resolveInside(root, path));
  if (text === null) throw new Refusal(`The contract's mappings name ${path}, and the project has no such file.`);
  return parseRules(text, path);
}
