// The contract as it is given, and as it is frozen in learn_run.json.
import { join, posix } from 'node:path';
import * as z from 'zod';
import { Refusal, UsageError } from '../../../platform/errors.ts';
import { realPath, relativeTo, resolveInside } from '../../../platform/paths.ts';
import { checked } from '../../../platform/schema.ts';
import { printable } from '../../../platform/text.ts';
import type { ModeRequest } from '../../model/mode.ts';
import { CONFIG_FILE } from '../../model/paths.ts';
import type { Run } from '../../model/run.ts';
import { extensionFor, readRules, ruleSchema, tidyPath } from './rules.ts';

// What a worker wrote there would run, or grant permissions, without anyone being asked.
const GUARDED =
  /(^|\/)(\.(git|claude|claude-plugin|b3ehive|husky|vscode|mcp\.json|stoa\.json)|\.github\/workflows)(\/|$)/i;

const list = (item: z.ZodType<string>): z.ZodType<string[]> =>
  z.preprocess((given) => (typeof given === 'string' ? [given] : given), z.array(item).max(100).default([]));
const words = z.string().trim().min(1).max(8000);
const command = z
  .string()
  .trim()
  .min(1)
  .max(2000)
  .refine((text) => !/[\p{Cc}\p{Cf}]/u.test(text), 'a command is one line of visible text');
const folder = z.string().overwrite(tidyPath);
const margin = z.coerce.number().nonnegative();
const tolerance = z.union([margin, z.strictObject({ absolute: margin.optional(), relative: margin.optional() })]);

const caseSchema = z
  .strictObject({
    source: command.describe('Runs the source. It reads one input on standard input, and prints the answer.'),
    target: command.describe('Does the same with the targets.'),
    inputs: folder.min(1).describe('A glob of input files.'),
    tolerance: tolerance
      .optional()
      .describe('How far two numbers in the output may differ. A lone number is absolute.'),
    seconds: z.coerce
      .number()
      .positive()
      .optional()
      .describe("The target's time for one input. By default 30, or more if the source is slow."),
  })
  .refine(({ source, target }) => source !== target, 'the source and the target are the same command');

const frozenSchema = z.strictObject({
  source: words.describe('What must stay true of the sources.'),
  target: words.describe('What to make: the language version, libraries, module system, and how errors are expressed.'),
  sourceRoot: folder.describe('A leading folder that targets leave out.'),
  outputRoot: folder.describe('The folder of all targets, outside the scope.'),
  /** Of the targets of sources that no rule maps. */
  extension: z.string().regex(/^\w+$/).optional(),
  mappings: z
    .array(ruleSchema)
    .max(10_000)
    .describe('Only the exceptions, since other code goes one to one. The first rule that matches holds.'),
  commands: list(command).describe("The build and the tests. They run from the project's root and must exit 0."),
  commandMinutes: z.coerce.number().positive().max(240).default(10).describe('The time limit of one command.'),
  keep: list(folder).describe('Globs, from the output root, of files there that need no source.'),
  skipParse: list(folder).describe('Globs, from the output root, of targets that are not to be parsed.'),
  // No default, so that a contract without cases, and its permit, stay as earlier versions wrote them.
  cases: z
    .array(caseSchema)
    .max(200)
    .optional()
    .describe('After the commands, each input is given to both sides. Exit status and standard output must agree.'),
});

export const givenSchema = frozenSchema
  .omit({ extension: true })
  .partial({ source: true, target: true, sourceRoot: true, outputRoot: true, mappings: true });

export type Contract = z.output<typeof frozenSchema>;

export type Case = z.output<typeof caseSchema>;

/** Every command line that the contract may run. */
export function commandsOf({ commands, cases = [] }: Contract): string[] {
  return [...new Set([...commands, ...cases.flatMap(({ source, target }) => [source, target])])];
}

export function isWithinAnyCase(folderPath: string, path: string): boolean {
  return `${path.normalize()}/`.toLowerCase().startsWith(`${folderPath.normalize()}/`.toLowerCase());
}

/** Refuses a place that a worker may not be given, also one reached through a link. */
export function checkPlace(root: string, path: string): void {
  const real = relativeTo(realPath(root), realPath(resolveInside(root, path)));
  if (real.normalize().toLowerCase() !== path.normalize().toLowerCase()) {
    throw new Refusal(`${path} leads through a link to ${real || '.'}. Give the contract a real folder as outputRoot.`);
  }
  checkName(path);
}

export function checkName(path: string): void {
  const guarded = GUARDED.exec(path)?.[2];
  if (guarded) {
    throw new Refusal(
      `Workers may not write ${path}: what lies in ${guarded} runs or grants permissions. Write it elsewhere, read it, and move it yourself.`,
    );
  }
}

function checkOutputRoot({ outputRoot }: Contract, root: string, base: string): void {
  if (outputRoot === '') {
    throw new Refusal('The output root is the whole project, so it overlaps the sources. Give a folder of its own.');
  }
  checkPlace(root, outputRoot);
  const inBase = posix.relative(base.toLowerCase(), outputRoot.toLowerCase());
  if (isWithinAnyCase(outputRoot, base) || /^(files|runs|subsets|symbols|\.\w+)(\/|$)/.test(inBase)) {
    throw new Refusal(`The output root ${outputRoot} overlaps the pipeline's own files in ${base}. Choose another.`);
  }
}

/** `output_root`, `Output Root` and `outputRoot` are one key. An empty value is an absent one. */
function withKnownKeys(given: Record<string, unknown>): Record<string, unknown> {
  const fold = (key: string): string => key.toLowerCase().replace(/[\s_-]/g, '');
  const known = Object.keys(givenSchema.shape);
  const entries = Object.entries(given).map(([key, value]) => {
    const name = known.find((each) => fold(each) === fold(key));
    if (name) return [name, value ?? undefined];
    throw new UsageError(`The contract has no field "${printable(key)}". Its fields are ${known.join(', ')}.`);
  });
  return Object.fromEntries(entries);
}

export function freezeContract({ project, base, targetLanguage, contract = {} }: ModeRequest): Contract {
  const fields = withKnownKeys(contract);
  if (typeof fields.mappings === 'string') fields.mappings = readRules(project.root, fields.mappings);
  const { mappings = [], ...given } = checked(givenSchema, fields, 'The contract');
  const target = given.target ?? targetLanguage;
  if (!target) throw new UsageError('Say what to make: --to <language>, or a contract with a target.');
  const extension = extensionFor(targetLanguage ?? target);
  if (!extension && mappings.every(({ mapping }) => mapping === 'generated_support')) {
    throw new UsageError(
      `"${targetLanguage ?? target}" names no file type, so the targets have no names. Give --to a language, or give the contract mappings.`,
    );
  }
  const frozen: Contract = {
    ...given,
    source: given.source ?? 'Keep the behaviour and the public interface of each source.',
    target,
    sourceRoot: given.sourceRoot ?? '',
    outputRoot: given.outputRoot ?? `${base}/transformed/${extension ?? 'output'}`,
    extension,
    mappings,
    cases: given.cases?.length ? given.cases : undefined,
  };
  checkOutputRoot(frozen, project.root, base);
  return frozen;
}

const read = new WeakMap<Run, Contract>();

/** learn_run.json is repository content, so what it holds is checked again. */
export function contractOf(run: Run): Contract {
  const known = read.get(run);
  if (known) return known;
  const contract = checked(frozenSchema, run.config.options, join(run.root, CONFIG_FILE));
  checkOutputRoot(contract, run.project.root, run.base);
  read.set(run, contract);
  return contract;
}
