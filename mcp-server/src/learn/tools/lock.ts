// The tools that decide what a run covers.

import * as z from 'zod';
import { typedArguments } from '../../client/caller.ts';
import { UsageError } from '../../platform/errors.ts';
import { stoaCommand } from '../../platform/plugin-root.ts';
import { findWorkflow } from '../../workflow/record.ts';
import { defineTool, type ToolContext } from '../../workflow/tool.ts';
import { freezeRef } from '../looper/parent.ts';
import { DECISIONS, type Entry, isFolder, MODE_NAMES, modeOf, ROUTE_POLICIES, type Run, SKILL } from '../model/run.ts';
import { estimateSchema } from '../queue/lock/estimate.ts';
import { lockRuns } from '../queue/lock/languages.ts';
import type { LockRequest } from '../queue/lock/lock.ts';
import { type Relocked, refreshRun } from '../queue/lock/relock.ts';
import { normaliseTerm, splitTerms } from '../queue/scope/terms.ts';
import { groupedRuns, services } from '../runners/runs.ts';
import { ARGUMENT_SHAPE, parseArguments } from '../runners/session/arguments.ts';
import { agentSchema } from '../runners/session/plan-round.ts';
import { runOf } from '../runners/session/state.ts';
import { contractInput } from './contract.ts';
import { runName } from './work.ts';

const SHOWN = 50;
const MANY_FILES = 500;
const firstAgents = z.array(agentSchema).optional().describe('The first round. Each is the input of one Agent call.');

interface Joined {
  warnings: string[];
  agents?: z.output<typeof firstAgents>;
  next: string;
}

/** Makes the run the session's work, and says how to begin. */
async function joinRun(
  context: ToolContext,
  { run, estimate }: Relocked,
  story: string,
  warnings: string[],
): Promise<Joined> {
  // A session's state file needs a YAML parser, which the command line should not wait for.
  const rounds = await import('../runners/session/rounds.ts');
  const more = await rounds.joinRun(context, run, story);
  const { agents, next = 'Then call nextLearnRound with {"together":true}.' } =
    (await rounds.firstRound(context, run)) ?? {};
  const opening = 'Tell the user the estimate and any warnings in two lines, and go on in the same message.';
  if (estimate.files > MANY_FILES)
    more.push(`\`${stoaCommand('learn tick')}\` does the same work unattended, under a budget.`);
  return { warnings: [...warnings, ...more], agents, next: `${opening} ${next}` };
}

const runSchema = z.strictObject({
  targets: z.string().optional().describe('Where the translations go, if a pattern places them.'),
  run: z.string(),
  root: z.string(),
  files: z.number().describe('In the whole manifest.'),
  folders: z.number(),
  excluded: z
    .array(z.strictObject({ source_path: z.string(), reason: z.string() }))
    .describe(`The first ${SHOWN}. All are in excluded_sources.tsv.`),
  excludedCount: z.number(),
  estimate: estimateSchema,
});

const lockedSchema = runSchema.extend({
  otherRuns: z.array(runSchema).optional().describe('One for each further language.'),
});

async function summarise({ run, entries, excluded, estimate }: Relocked): Promise<z.output<typeof runSchema>> {
  const folders = entries.filter(isFolder).length;
  return {
    run: run.id,
    root: run.root,
    targets: (await modeOf(run)).outputGlob?.(run),
    files: entries.length - folders,
    folders,
    excluded: excluded.slice(0, SHOWN),
    excludedCount: excluded.length,
    estimate,
  };
}

async function summariseAll([first, ...rest]: [Relocked, ...Relocked[]]): Promise<z.output<typeof lockedSchema>> {
  return {
    ...(await summarise(first)),
    otherRuns: rest.length > 0 ? await Promise.all(rest.map(summarise)) : undefined,
  };
}

function warningsOf(locked: { warnings: string[] }[]): string[] {
  return [...new Set(locked.flatMap(({ warnings }) => warnings))];
}

/** The run, and unless it was `named`, the other languages that were locked with it. */
async function refreshRuns(
  run: Run,
  named: boolean,
  context: ToolContext,
  retryParked?: boolean,
): Promise<[Relocked, ...Relocked[]]> {
  const all: [Relocked, ...Relocked[]] = [await refreshRun(run, context, { retryParked })];
  for (const other of named ? [] : groupedRuns(run)) {
    if (other.id !== run.id) all.push(await refreshRun(other, context, { retryParked }));
  }
  return all;
}

/** On the command line a path starts where the user is. A model's paths start at the project's root. */
function termsIn(scope: string[], { project, cwd, caller }: ToolContext, isTyped = false): string[] {
  const from = isTyped || caller.via === 'cli' ? cwd : project.root;
  return [
    ...new Set(scope.flatMap((text) => splitTerms(text, from)).map((term) => normaliseTerm(term, project.root, from))),
  ];
}

const lockAnswer = lockedSchema.extend({
  subsetId: z.string(),
  warnings: z.array(z.string()),
  agents: firstAgents,
  next: z.string().optional(),
});

async function lockAndJoin(request: LockRequest, context: ToolContext): Promise<z.output<typeof lockAnswer>> {
  const all = await lockRuns(request, context, services);
  const [locked] = all;
  const answer = { ...(await summariseAll(all)), subsetId: locked.subsetId, warnings: warningsOf(all) };
  // With no session, only a workflow that startLearn began waits for this lock.
  if (context.caller.role || !(context.caller.session || findWorkflow(context, SKILL))) return answer;
  const story = `${request.mode} ${request.decision?.query ?? request.scope.join(' ')}`;
  return { ...answer, ...(await joinRun(context, locked, story, answer.warnings)) };
}

export const startLearn = defineTool({
  name: 'startLearn',
  description:
    'Starts /learn-cron-builder in this session. Locks an explicit scope at once; otherwise says what to decide first. With no scope, refreshes the locked run and goes on with it.',
  input: z.strictObject({ arguments: z.string().describe(`The user's arguments, unchanged: ${ARGUMENT_SHAPE}`) }),
  output: z.strictObject({
    mode: z.enum(MODE_NAMES),
    locked: lockedSchema.optional(),
    warnings: z.array(z.string()),
    agents: firstAgents,
    next: z.string(),
  }),
  annotations: { readOnlyHint: false },
  masterOnly: true,
  async handler(input, context) {
    const { awaitDecision, isFuzzy, runToResume } = await import('../runners/session/start.ts');
    const typed = typedArguments(context.caller, SKILL) ?? input.arguments;
    const asked = parseArguments(typed);
    const { mode, scope } = asked;
    asked.parentLease &&= freezeRef(context.project.root, asked.parentLease);
    if (scope === '' && asked.parentLease) throw new UsageError('--parent-lease needs the scope that it is for.');
    if (scope === '' && !asked.contract) {
      const relocked = await refreshRuns(runToResume(context, typed, asked), false, context);
      const [{ run }] = relocked;
      const warnings = asked.routePolicy ? ['--route changes a run only together with its scope.'] : [];
      const joined = await joinRun(context, relocked[0], `${run.config.mode} what is open in ${run.root}`, warnings);
      return { mode: run.config.mode, locked: await summariseAll(relocked), ...joined };
    }
    const story = `${mode} ${scope}`;
    if (mode === 'transform' || isFuzzy(scope, context.cwd))
      return { mode, ...(await awaitDecision(context, asked, story)) };
    const locked = await lockRuns(
      { ...asked, scope: termsIn([scope], context, true), findSite: true },
      context,
      services,
    );
    const joined = await joinRun(context, locked[0], story, warningsOf(locked));
    return { mode, locked: await summariseAll(locked), ...joined };
  },
});

export const proposeSubset = defineTool({
  name: 'proposeSubset',
  description:
    'Ranks the files that a few words may mean, by path, symbols, text and import neighbours. It locks nothing: you decide, and pass the decision to lockManifest.',
  input: z.strictObject({
    query: z.string().trim().min(1).max(1000).describe('Words such as "scheduler core".'),
    limit: z.int().min(1).max(150).default(40).describe('The most candidates to give.'),
  }),
  output: z.strictObject({
    candidates: z.array(
      z.strictObject({
        source_path: z.string(),
        matched_signal: z.string(),
        confidence: z.number().describe("Its score as a share of the best candidate's; no probability."),
      }),
    ),
    total: z.number().describe('All files with any signal.'),
  }),
  annotations: { readOnlyHint: true },
  async handler({ query, limit }, context) {
    const ranked = await (await import('../queue/scope/propose.ts')).proposeFiles(query, context, services);
    return { candidates: ranked.slice(0, limit), total: ranked.length };
  },
});

const subsetSchema = z.strictObject({
  query: z.string().trim().min(1).max(1000).describe('The words given to proposeSubset.'),
  rationale: z.string().default('').describe('Where you drew the boundary, and why.'),
  files: z
    .array(
      z.strictObject({
        source_path: z.string().min(1),
        decision: z
          .enum(DECISIONS)
          .default('include')
          .describe('A context_only file may be read, and gets no artifact.'),
        reason: z.string().default(''),
      }),
    )
    .min(1)
    .describe('Candidates, and any other file that belongs. A candidate that is not listed is left out.'),
});

export const lockManifest = defineTool({
  name: 'lockManifest',
  description:
    'Locks a scope or a decided subset into the manifest, before any work is claimed. A new scope in the same mode extends the run. In a session it also starts the workflow.',
  input: z.strictObject({
    mode: z.enum(MODE_NAMES).default('understand').describe('What to make of each file.'),
    scope: z
      .array(z.string())
      .default([])
      .describe('Globs or paths, !glob to exclude, language=rust, "files touched by this branch"; "." for all.'),
    subset: subsetSchema.optional().describe('In place of a scope.'),
    routePolicy: z.enum(ROUTE_POLICIES).optional().describe('By default auto.'),
    targetLanguage: z
      .string()
      .trim()
      .min(1)
      .max(200)
      .optional()
      .describe('--to: the language or target. Several languages are "fr,de".'),
    contract: contractInput,
    targetWords: z.int().min(100).max(20_000).optional().describe('The length of a full note, within 10%.'),
    parentLease: z
      .union([z.string().min(1), z.record(z.string(), z.unknown())])
      .optional()
      .describe("For a run nested in a looper: the ParentLeaseRef, a file that holds it, or the lease's id."),
  }),
  output: lockAnswer,
  annotations: { readOnlyHint: false, idempotentHint: true },
  masterOnly: true,
  async handler({ scope, subset, parentLease: ref, ...request }, context) {
    const parentLease = ref && freezeRef(context.project.root, ref);
    const decision =
      subset && (await (await import('../queue/scope/propose.ts')).completeDecision(subset, context, services));
    return lockAndJoin({ ...request, scope: termsIn(scope, context), decision, parentLease }, context);
  },
});

const paths = z.strictObject({ count: z.number(), paths: z.array(z.string()).describe(`The first ${SHOWN}.`) });

export const refreshManifest = defineTool({
  name: 'refreshManifest',
  description:
    'Relocks a run after its sources changed. Changed files and the folders above them reopen, renames carry their artifacts, deletions are retired, and all else keeps its mark.',
  input: z.strictObject({
    run: runName,
    retryParked: z.boolean().optional().describe('Gives parked items back to the workers. Only if the user asks.'),
  }),
  output: lockedSchema.extend({
    added: paths,
    changed: paths,
    renamed: paths.describe('By their new paths.'),
    retired: paths,
    edited: paths.describe('Sources whose artifact a person changed. It goes to the master as it is.'),
    outdated: paths.describe('Sources whose accepted artifact breaks a newer rule, such as a glossary row.'),
    lost: paths.describe('Sources whose artifact was deleted.'),
    received: paths.describe('Submissions taken in from shards.'),
  }),
  annotations: { readOnlyHint: false, idempotentHint: true },
  masterOnly: true,
  async handler({ run, retryParked }, context) {
    const relocked = await refreshRuns(runOf(context, run), run !== undefined, context, retryParked);
    const { added, changed, renamed, removed, edited, outdated, lost, received } = relocked[0].changes;
    const list = (entries: Entry[]): z.output<typeof paths> => ({
      count: entries.length,
      paths: entries.slice(0, SHOWN).map(({ path }) => path),
    });
    const files = (entries: Entry[]): z.output<typeof paths> => list(entries.filter((entry) => !isFolder(entry)));
    return {
      ...(await summariseAll(relocked)),
      added: files(added),
      changed: files(changed),
      renamed: list(renamed.map(({ to }) => to)),
      retired: files(removed),
      edited: list(edited),
      outdated: list([...outdated.keys()]),
      lost: list(lost),
      received: list(received),
    };
  },
});
