import * as z from 'zod';
import { SEVERITIES } from './check/problem.ts';

export const codePolicy = z
  .enum(['exact', 'loose'])
  .default('exact')
  .describe('exact: code blocks are copied. loose: the same blocks in the same languages; comments may be translated.');

export const linkPolicy = z
  .enum(['exact', 'localized'])
  .default('exact')
  .describe("exact: the source's address, or its target rebased. localized: also /en/ to /fr/, en.host to fr.host.");

const path = z.string().min(1);

export const contractSchema = z.strictObject({
  site: z
    .boolean()
    .optional()
    .describe(
      "Take sourceRoot and targetPattern from the project's Docusaurus, Starlight, VitePress, MkDocs or Hugo site.",
    ),
  targetPattern: path
    .optional()
    .describe(
      'Where each page goes, with @lang, @path (from the source root) and @stem (that without its extension): docs/@stem.@lang.md.',
    ),
  outputRoot: path
    .optional()
    .describe('In place of targetPattern: a folder that mirrors the source root. By default Docs/learn/<language>.'),
  sourceRoot: path.optional().describe('The leading folder that is dropped from each path.'),
  code: codePolicy,
  links: z
    .enum(linkPolicy.unwrap().options)
    .optional()
    .describe(linkPolicy.description ?? ''),
  glossary: path
    .optional()
    .describe('A TSV file with the columns term and translation. An empty translation keeps the term.'),
  ledger: path.optional().describe("The team's own TSV file of deliberate changes, or a folder of them."),
  failOn: z
    .enum(SEVERITIES)
    .optional()
    .describe('What keeps an existing translation from being adopted; by default an error.'),
  baseline: path
    .optional()
    .describe('Known problems of existing translations, from check-translation --write-baseline.'),
});

export type TranslateContract = z.output<typeof contractSchema>;

/** As frozen in `learn_run.json`. Paths are relative to the project; the project itself is the empty string. */
export const optionsSchema = z
  .object({
    code: codePolicy,
    links: linkPolicy,
    outputRoot: path.optional(),
    targetPattern: path.optional(),
    /** What `@lang` stands for. */
    language: path.optional(),
    sourceRoot: z.string(),
    glossary: path,
    ledger: path.optional(),
    failOn: z.enum(SEVERITIES).optional(),
    baseline: path.optional(),
  })
  .refine(({ outputRoot, targetPattern }) => outputRoot ?? targetPattern, 'it needs an outputRoot or a targetPattern');

export type TranslateOptions = z.output<typeof optionsSchema>;
