import * as z from 'zod';
import { typedArguments } from '../client/caller.ts';
import { UsageError } from '../platform/errors.ts';
import { stoaCommand } from '../platform/plugin-root.ts';
import { Arguments } from '../workflow/arguments.ts';
import { defineTool, type ToolContext } from '../workflow/tool.ts';
import type { ArcName, Audit } from './audit.ts';
import { arcType, classification, judgement, loop, status, totals } from './model.ts';
import { auditResult, iterationPage, notes, pageOf, toResult } from './result.ts';
import { toSteps } from './rules/steps.ts';
import { judge } from './rules/verdict.ts';
import { readSettings } from './settings.ts';

const MCP_CHARACTERS = 36_000;
/** The command shows only the report, so rows beside it would just cost the user tokens. */
const COMMAND_CHARACTERS = 12_000;
const MCP_LOOPS = 60;
const USAGE =
  'Usage: /stoa:audit-cron-arc [--cron-id=<id>] [--range A..B] [--match REGEX] [--author NAME] [--metric FILE:COLUMN|REGEX] [--maximize]';

const annotations = { readOnlyHint: true, idempotentHint: true };
const arcName = {
  cronId: z.string().min(1).optional().describe('The job to audit; by default the one created last'),
  range: z
    .string()
    .min(1)
    .optional()
    .describe('Audit from git alone: `A..B`, or one revision for all history up to it'),
  match: z
    .string()
    .min(1)
    .optional()
    .describe("With range: a pattern whose first group, in a commit's subject, is the iteration's number"),
  author: z.string().min(1).optional().describe("With range: only commits whose author's name or address holds this"),
};
const ownMeasure = {
  metric: z
    .string()
    .min(1)
    .optional()
    .describe(
      "The loop's own measure: FILE:COLUMN of a TSV, CSV or JSON Lines log, or a pattern for commit messages and command output",
    ),
  maximize: z.boolean().optional().describe('With metric: more is better'),
};

const roomFor = ({ caller }: ToolContext): number => (caller.via === 'mcp' ? MCP_CHARACTERS : Infinity);

async function audit(name: ArcName, context: ToolContext): Promise<Audit> {
  const { auditArc, readArc } = await import('./audit.ts');
  return auditArc(await readArc(name, context), context.project, context.signal);
}

function parseTyped(typed: string): ArcName {
  const given = new Arguments(typed, {
    word: ['cron-id', 'range'],
    text: ['match', 'author', 'metric'],
    switches: ['maximize'],
  });
  const ids = [...given.all('cron-id'), ...given.positionals];
  if (ids.length > 1 || /\s/.test(ids[0] ?? ''))
    throw new UsageError(`Expected one job id, not "${ids.join(' ')}". ${USAGE}`);
  return {
    cronId: ids[0],
    range: given.last('range'),
    match: given.last('match'),
    author: given.last('author'),
    metric: given.last('metric'),
    maximize: given.has('maximize'),
  };
}

export const listLoops = defineTool({
  name: 'listLoops',
  description: "Lists this project's recurring jobs (/loop, CronCreate), running or past, the newest first.",
  input: z.strictObject({}),
  output: z.object({ loops: z.array(loop), notes }),
  annotations,
  async handler(_input, { project, cwd, signal, progress, caller }) {
    const { describeLoop, readRecords } = await import('./read/loops.ts');
    const records = await readRecords(project.root, cwd, { signal, progress });
    const jobs = caller.via === 'mcp' ? records.jobs.slice(0, MCP_LOOPS) : records.jobs;
    const older = records.jobs.length - jobs.length;
    const more = older > 0 ? [`${older} older loops are left out; \`${stoaCommand('arc --list')}\` shows all.`] : [];
    return { loops: jobs.map(describeLoop), notes: [...more, ...records.notes, ...records.reader.skipped()] };
  },
});

export const classifyArc = defineTool({
  name: 'classifyArc',
  description:
    'Says whether an arc is DOCTRINAL, BUG-FIXING or MIXED, from the files that it modified. Give an arc, or the files themselves.',
  input: z.strictObject({
    ...arcName,
    files: z.array(z.string().min(1)).optional().describe('Instead of an arc: the modified paths'),
    commitMessages: z
      .array(z.string())
      .optional()
      .describe('With files: messages of commits, each taken to touch them all'),
  }),
  output: classification,
  annotations,
  async handler({ files, commitMessages, ...name }, context) {
    if (files ? Object.values(name).some(Boolean) : commitMessages) {
      throw new UsageError('Give either an arc (cronId, or range and match), or files with their commitMessages.');
    }
    if (!files) return (await audit(name, context)).classification;
    const [{ classify }, { fileRules }] = await Promise.all([
      import('./rules/classify.ts'),
      import('./rules/files.ts'),
    ]);
    const settings = readSettings(context.project.root);
    const paths = new Set(files.map((path) => path.replaceAll('\\', '/').replace(/^\.\//, '')));
    const touched = [...paths].map((path) => ({ path, messages: commitMessages ?? [], withFindings: false }));
    return classify(touched, fileRules(settings), { fixedType: settings.type });
  },
});

export const computeIterationMetrics = defineTool({
  name: 'computeIterationMetrics',
  description:
    'Gives the lines, findings, tokens and cost of each iteration of an arc, rebuilt from transcripts and git. Null means unknown.',
  input: z.strictObject({
    ...arcName,
    ...ownMeasure,
    before: z.number().optional().describe('Only iterations before this one: the `next_before` of an earlier answer'),
  }),
  output: z.object({ id: z.string(), totals, metric: auditResult.shape.metric, notes, ...iterationPage }),
  annotations,
  async handler({ before, ...name }, context) {
    const { id, totals, metric, notes, iterations } = await audit(name, context);
    return { id, totals, metric, notes, ...pageOf(iterations, roomFor(context), before) };
  },
});

const figure = (meaning: string): z.ZodOptional<z.ZodNullable<z.ZodNumber>> =>
  z.number().nonnegative().nullish().describe(meaning);
const unused = z.unknown().optional().describe('Accepted, and not used by the rules');
const sample = z.strictObject({
  iteration: figure('Its number'),
  status: status.optional().describe('By default finished'),
  files_created: figure('New files'),
  loc_added: figure('Lines added'),
  loc_removed: figure('Lines removed'),
  loc_delta: z.number().nullish().describe('Added less removed'),
  loc_effective: figure('By default added plus removed, else the size of loc_delta'),
  new_findings: figure('Findings first seen in it'),
  findings_patched: figure('Findings that it mended'),
  backlog: figure('By default all new less all patched'),
  started_at: unused,
  task_count: unused,
  tools_used: unused,
  duration_s: unused,
  tokens: unused,
  cost_usd: unused,
  commits: unused,
  subject: unused,
  finding_sources: unused,
});

export const detectSaturation = defineTool({
  name: 'detectSaturation',
  description:
    "Applies the saturation rules to a series of iterations, given as bare numbers or as computeIterationMetrics' answer.",
  input: z.strictObject({
    arc_type: arcType.describe('Which rules apply'),
    iterations: z.array(sample).describe('Oldest first; null means unknown'),
    validator_rotated: z.boolean().optional().describe('The dry streak ran a validator not seen before it'),
  }),
  output: judgement,
  annotations,
  handler: async ({ arc_type, iterations, validator_rotated }) =>
    judge(arc_type, toSteps(iterations), validator_rotated ? 'rotated' : 'same'),
});

export const auditCronArc = defineTool({
  name: 'auditCronArc',
  description:
    'Audits a recurring loop: what it produced, what it cost, and whether to keep, slow, redirect or delete it. Show `report` as it is. Change a job only if the user says yes.',
  input: z.strictObject({
    ...arcName,
    ...ownMeasure,
    arguments: z.string().optional().describe('Instead of the other fields: the text typed after /stoa:audit-cron-arc'),
  }),
  output: auditResult,
  annotations,
  async handler({ arguments: given, ...name }, context) {
    const typed = (typedArguments(context.caller, 'audit-cron-arc') ?? given)?.trim();
    const result = await audit(typed ? parseTyped(typed) : name, context);
    const { markdownReport } = await import('./report/report.ts');
    const forCommand = typed !== undefined && context.caller.via === 'mcp';
    return toResult(result, markdownReport(result), forCommand ? COMMAND_CHARACTERS : roomFor(context));
  },
});
