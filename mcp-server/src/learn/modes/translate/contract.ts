import * as z from 'zod';

export const codePolicy = z
  .enum(['exact', 'loose'])
  .default('exact')
  .describe('exact: code blocks are copied. loose: the same blocks in the same languages; comments may be translated.');

export const linkPolicy = z
  .enum(['exact', 'localized'])
  .default('exact')
  .describe("exact: the source's address, or its target rebased. localized: also /en/ to /fr/, en.host to fr.host.");

export const contractSchema = z.strictObject({
  code: codePolicy,
  links: linkPolicy,
  outputRoot: z.string().min(1).optional(),
  sourceRoot: z.string().min(1).optional(),
  glossary: z.string().min(1).optional(),
});

/** As frozen in `learn_run.json`. Paths are relative to the project; the project itself is the empty string. */
export const optionsSchema = z.object({
  code: codePolicy,
  links: linkPolicy,
  outputRoot: z.string().min(1),
  sourceRoot: z.string(),
  glossary: z.string().min(1),
});

export type TranslateOptions = z.output<typeof optionsSchema>;
