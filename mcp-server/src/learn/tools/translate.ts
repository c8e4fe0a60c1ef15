import { resolve } from 'node:path';
import * as z from 'zod';
import { resolveInside } from '../../platform/paths.ts';
import { defineTool } from '../../workflow/tool.ts';
import { PROBLEM_KINDS, SEVERITIES } from '../modes/translate/check/problem.ts';
import { codePolicy, linkPolicy } from '../modes/translate/contract.ts';

const PAGE_CHARACTERS = 30_000;

export const validateTranslation = defineTool({
  name: 'validateTranslation',
  description:
    'Compares a Markdown or MDX translation with its source by syntax tree: sections, anchors, links, code, tables, lists, admonitions, front matter, components, glossary, and untranslated or cut-off passages. Takes two files or two folders, needs no run and changes nothing. It does not judge meaning.',
  input: z.strictObject({
    source: z.string().min(1).describe('The original: a file or a folder.'),
    target: z
      .string()
      .min(1)
      .describe('Its translation: a file, a folder with the same tree, or a pattern such as docs/@stem.@lang.md.'),
    to: z.string().min(1).optional().describe('The languages that @lang stands for, as "fr,de".'),
    code: codePolicy,
    links: linkPolicy,
    glossary: z.string().min(1).optional().describe('A TSV file with the columns term and translation.'),
    ledger: z.string().min(1).optional().describe('A TSV file of deliberate changes, or a folder of them.'),
    allowMissing: z.boolean().optional().describe('For folders: a source with no translation is no problem.'),
    failOn: z.enum(SEVERITIES).optional().describe('The least severity that makes ok false; by default a warning.'),
    baseline: z
      .string()
      .min(1)
      .optional()
      .describe('A file of known problems to pass over, from check-translation --write-baseline.'),
    cursor: z.int().min(0).default(0).describe('From the last answer, for the next problems.'),
  }),
  output: z.object({
    ok: z.boolean(),
    files: z.number().describe('Sources checked.'),
    passed: z.number(),
    missing: z.number().describe('Sources with no translation.'),
    excused: z.number().describe('Differences that the ledger explains.'),
    known: z.number().describe('Problems that the baseline holds.'),
    staleBaseline: z.string().optional().describe('Says that the baseline holds problems that no longer occur.'),
    problemCount: z.number(),
    problems: z.array(
      z.object({
        kind: z.enum(PROBLEM_KINDS),
        severity: z.enum(SEVERITIES).describe('An error breaks the page or loses content; a warning is about wording.'),
        path: z.string(),
        line: z.number(),
        message: z.string(),
        sourceLine: z.number().optional(),
        section: z.string().optional().describe("The source's heading, as the ledger names it."),
      }),
    ),
    cursor: z.number().optional().describe('Present if there are more problems.'),
  }),
  annotations: { readOnlyHint: true, idempotentHint: true },
  async handler({ cursor, ...input }, context) {
    const locate = (path: string): string => {
      const absolute = resolve(context.cwd, path);
      return context.caller.via === 'cli' ? absolute : resolveInside(context.project.root, absolute);
    };
    const { checkPaths } = await import('../modes/translate/check-paths.ts');
    const { problems, missing, ...counts } = await checkPaths(
      {
        ...input,
        source: locate(input.source),
        target: locate(input.target),
        glossary: input.glossary && locate(input.glossary),
        ledger: input.ledger && locate(input.ledger),
        baseline: input.baseline && locate(input.baseline),
        confined: context.caller.via !== 'cli',
      },
      context,
    );
    let end = cursor;
    for (let size = 0; end < problems.length && size < PAGE_CHARACTERS; end++) {
      size += JSON.stringify(problems[end]).length;
    }
    return {
      ...counts,
      missing: missing.length,
      problemCount: problems.length,
      problems: problems.slice(cursor, end),
      cursor: end < problems.length ? end : undefined,
    };
  },
});
