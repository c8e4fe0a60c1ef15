// Runs one probe in a scratch copy, with the product built and started as that probe needs.
import { rmSync } from 'node:fs';
import { join } from 'node:path';
import type { Trial } from '../../../evidence/trial/trial.ts';
import { resolveInside } from '../../../platform/paths.ts';
import type { ProjectType } from '../../model/schema/common.ts';
import type { Repro } from '../../model/schema/probe.ts';
import { findCommands } from '../commands/index.ts';
import { checkFor, type Start } from '../commands/plan.ts';
import { chooseStarts, SETUP_MS } from '../fields.ts';
import { probeCommand } from '../smoke/command.ts';
import { contextIn, intoCopy, outOfCopy } from '../smoke/copy.ts';
import type { ProbeResult, SmokeContext } from '../smoke/probe.ts';
import { Prober } from '../smoke/prober.ts';
import { type Service, startService } from '../smoke/service.ts';
import type { RunSettings } from './permit.ts';

export interface Subject {
  type: ProjectType;
  settings: RunSettings;
  context: SmokeContext;
}

const MENTIONS_LOOPBACK = /localhost|127\.0\.0\.1|\[::1\]/;

/** Returns the first step that failed. Old build output is deleted, or it would hide a change to the source. */
async function prepare(
  setup: RunSettings['setup'],
  starts: Start[],
  context: SmokeContext,
): Promise<string | undefined> {
  const builds = new Map<string, { command: string; cwd: string }>();
  for (const { build, rebuild, cwd } of starts) {
    const command = rebuild?.command ?? build;
    if (rebuild)
      rmSync(resolveInside(context.sources.root, join(cwd, rebuild.output)), { recursive: true, force: true });
    if (command) builds.set(`${cwd} ${command}`, { command, cwd });
  }
  for (const step of [...setup, ...builds.values()]) {
    const { outcome, detail } = await probeCommand({ ...step, timeoutMs: SETUP_MS }, context);
    if (outcome !== 'passed') return `${step.command} ${detail}`;
  }
  return undefined;
}

async function run({ probe, files }: Repro, { type, settings, context }: Subject): Promise<ProbeResult> {
  const found = findCommands(context.sources.root, context.sources.files);
  const starts = chooseStarts(type, found, settings.start);
  const library = [...starts, ...found.start].find((start) => start.library);
  const built = probe.kind === 'import' && library ? [library] : starts;
  const unprepared = await prepare(settings.setup, built, context);
  const needsServer = 'url' in probe || MENTIONS_LOOPBACK.test(JSON.stringify([probe, files]));
  const served = starts.filter(
    (start) => checkFor(type, start) === 'serve' || ('url' in probe && start.kind === 'program'),
  );
  const services: Service[] = [];
  const prober = new Prober(services, library, context);
  try {
    for (const start of needsServer ? served : []) services.push(await startService(start, 1, context));
    const down = services.find(({ result }) => result.outcome !== 'passed')?.result;
    const fault = unprepared ?? (down && `the product did not start: ${down.detail}`);
    if ('url' in probe && (down || services.length === 0)) {
      return { outcome: 'inconclusive', detail: fault ?? 'there is no server to start; give one as `start`' };
    }
    // The probe runs even after a failed build, so that its own result shows whether it needs the build.
    const result = await prober.try({ ...probe, feature: probe.feature ?? 'Reproduction' });
    return fault && result.outcome !== 'passed'
      ? { ...result, detail: `${result.detail} (before it, ${fault})` }
      : result;
  } finally {
    await Promise.allSettled([prober.close(), ...services.map((service) => service.stop())]);
  }
}

export async function probeIn(trial: Trial, repro: Repro, { type, settings, context }: Subject): Promise<ProbeResult> {
  const subject = { type, settings: intoCopy(trial, settings), context: contextIn(trial, context) };
  return outOfCopy(trial, await run(intoCopy(trial, repro), subject));
}
