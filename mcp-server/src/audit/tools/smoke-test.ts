import { mkdirSync, rmSync } from 'node:fs';
import { join } from 'node:path';
import * as z from 'zod';
import { Refusal } from '../../platform/errors.ts';
import { cacheDir } from '../../platform/store.ts';
import { truncate } from '../../platform/text.ts';
import { defineTool } from '../../workflow/tool.ts';
import { auditDir, updateAudit } from '../model/audit.ts';
import { type ProjectType, projectType } from '../model/schema/common.ts';
import { probeSchema } from '../model/schema/probe.ts';
import { missingDependenciesSlot, smokeRunSlot } from '../phases/run-records.ts';
import type { ProjectCommands } from '../runtime/commands/command.ts';
import { findCommands } from '../runtime/commands/index.ts';
import { describeStart, type Start } from '../runtime/commands/plan.ts';
import { loadSources } from '../runtime/commands/sources.ts';
import { findMissingDependencies } from '../runtime/dependencies/scan.ts';
import { chooseStarts, envField, installHint, requireFolders, setupField, startField } from '../runtime/fields.ts';
import { runWithoutStateFile } from '../runtime/smoke/copy.ts';
import { allowedStatuses, byFeature, mergeRuns } from '../runtime/smoke/features.ts';
import { requireLoopback } from '../runtime/smoke/http.ts';
import { type Observation, observationSchema } from '../runtime/smoke/probe.ts';
import type { SmokeRun } from '../runtime/smoke/run.ts';
import { openTarget, pathField, requirePhase } from './target.ts';

const TEXT_BUDGET = 12_000;
const SHOWN_DEPENDENCIES = 30;

function startsFor(type: ProjectType, found: ProjectCommands, given?: z.output<typeof startField>[]): Start[] {
  const starts = chooseStarts(type, found, given);
  if (starts.length > 0) return starts;
  const others = found.start.map((start) => `${describeStart(start)} [${start.kind}]`).slice(0, 10);
  const clues = [...(others.length > 0 ? [`Found instead: ${others.join('; ')}`] : []), ...found.problems];
  throw new Refusal(
    `Found no way to start a project of type ${type}. ${clues.map((clue) => `${clue}. `).join('')}Pass the command as \`start\`. In an audit of a project with nothing to start, call completePhase with notRun "nothing_to_start".`,
  );
}

function shortened(observations: Observation[]): Observation[] {
  const share = Math.floor(TEXT_BUDGET / observations.length);
  return observations.map(({ detail, output, ...rest }) => ({
    ...rest,
    detail: truncate(detail, share),
    output: output ? truncate(output, share) : undefined,
  }));
}

function adviceAfter(run: SmokeRun, found: ProjectCommands, inAudit: boolean): string {
  const advice = [
    run.start === 'blocked' && `This machine is at fault, not the product. ${installHint(found)}`,
    run.start === 'failed' &&
      "If the command or its settings were wrong, call again with the README's. Never change the project to make it start.",
    run.observations.some(({ screenshot }) => screenshot) && 'Open the screenshots with Read.',
    inAudit &&
      run.observations.some(({ outcome, builtIn }) => outcome === 'failed' && !builtIn) &&
      "A failed probe counts even if another passes. If it was your mistake, list its id in the conclusion's `withdrawn`.",
    inAudit
      ? 'Call again to probe more, or call completePhase with one of its allowed statuses for each feature.'
      : 'No audit is under way here, so nothing was recorded.',
  ];
  return advice.filter(Boolean).join(' ');
}

export const smokeTest = defineTool({
  name: 'smokeTest',
  description:
    "Starts the product as its type demands, waits until it answers, probes it on loopback (pages in a real browser), and ends it. Phase 4.5 of an audit; works without one too. It runs the repository's commands, so the user is asked.",
  input: z.strictObject({
    path: pathField,
    projectType: projectType.optional().describe("By default the audit's; with no audit, other."),
    setup: setupField,
    start: z.array(startField).min(1).max(5).optional().describe("Started in order. By default the project's own."),
    env: envField,
    probes: z.array(probeSchema).max(40).default([]).describe("Run in order, after stoa's own check for the type."),
    timeoutSeconds: z.int().min(1).max(1800).default(90).describe('The limit for each start, command and page.'),
  }),
  output: z.object({
    start: z.enum(['started', 'failed', 'blocked']),
    app_starts: z.boolean(),
    start_command: z.string(),
    start_errors: z.array(z.string()),
    urls: z.array(z.string()),
    observations: z.array(observationSchema),
    allowed_statuses: z.record(z.string(), z.array(z.string())),
    missing_dependencies: z.array(
      z.object({
        dependency: z.string(),
        required_by: z.array(z.string()),
        documented: z.boolean(),
        observed: z.boolean(),
      }),
    ),
    notes: z.array(z.string()),
    next: z.string(),
  }),
  annotations: { readOnlyHint: false, destructiveHint: true, openWorldHint: true },
  async handler({ path, setup, env, probes, timeoutSeconds, ...input }, context) {
    const { project, signal, progress } = context;
    const { root, audit } = openTarget(context, path);
    if (audit) requirePhase(audit, 'A smoke test', 4.5);
    const type = input.projectType ?? audit?.projectType ?? 'other';
    const sources = await loadSources(root, signal);
    const found = findCommands(root, sources.files);
    const starts = startsFor(type, found, input.start);
    requireFolders(root, [...setup, ...starts, ...probes.filter((probe) => probe.kind === 'command')]);
    for (const probe of probes) if ('url' in probe) requireLoopback(probe.url);

    const folder = audit ? join(auditDir(project, audit), 'screenshots') : cacheDir(root, 'screenshots');
    if (!audit) rmSync(folder, { recursive: true, force: true });
    mkdirSync(folder, { recursive: true });
    const library = [...starts, ...found.start].find((start) => start.library);
    const setting = { sources, env, folder, signal, progress, timeoutMs: timeoutSeconds * 1000 };
    const run = await runWithoutStateFile({ type, setup, starts, probes, library }, setting);

    const { observations } = mergeRuns(audit && smokeRunSlot.get(audit), run);
    const missing = findMissingDependencies(
      sources,
      observations,
      Object.assign({}, env, ...starts.map((start) => start.env)),
    );
    if (audit) {
      await updateAudit(project, audit.id, (draft) => {
        requirePhase(draft, 'A smoke test', 4.5);
        smokeRunSlot.set(draft, mergeRuns(smokeRunSlot.get(draft), run));
        missingDependenciesSlot.set(draft, missing);
      });
    }
    const unshown =
      missing.length > SHOWN_DEPENDENCIES
        ? [`${missing.length - SHOWN_DEPENDENCIES} more dependencies are not shown.`]
        : [];
    return {
      start: run.start,
      app_starts: run.start === 'started',
      start_command: run.startCommand,
      start_errors: run.startErrors,
      urls: run.urls,
      observations: shortened(run.observations),
      allowed_statuses: Object.fromEntries(
        [...byFeature(observations)].map(([name, seen]) => [name, allowedStatuses(seen)]),
      ),
      missing_dependencies: missing.slice(0, SHOWN_DEPENDENCIES),
      notes: [...run.notes, ...found.problems, ...unshown],
      next: adviceAfter(run, found, audit !== undefined),
    };
  },
});
