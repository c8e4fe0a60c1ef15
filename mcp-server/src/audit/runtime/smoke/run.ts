import * as z from 'zod';
import { maskOutput } from '../../../evidence/output.ts';
import { sha256 } from '../../../platform/hash.ts';
import { oneLine, truncate } from '../../../platform/text.ts';
import type { ProjectType } from '../../model/schema/common.ts';
import type { Probe } from '../../model/schema/probe.ts';
import type { ProjectCommand } from '../commands/command.ts';
import { type Check, checkFor, describeStart, type Start } from '../commands/plan.ts';
import { SETUP_MS } from '../fields.ts';
import { probeCommand, probeImport } from './command.ts';
import { describeProbe, type Observation, observationSchema, type ProbeResult, type SmokeContext } from './probe.ts';
import { Prober } from './prober.ts';
import { type Service, startService } from './service.ts';

export interface SmokeRequest {
  type: ProjectType;
  setup: Omit<ProjectCommand, 'source'>[];
  starts: Start[];
  probes: Probe[];
  /** For import probes. */
  library?: Start;
}

export const smokeRun = z.object({
  /** `blocked` is this machine's fault: a program or package is absent, or a port is taken. */
  start: z.enum(['started', 'failed', 'blocked']),
  startCommand: z.string(),
  startErrors: z.array(z.string()),
  urls: z.array(z.string()),
  observations: z.array(observationSchema),
  notes: z.array(z.string()),
});
export type SmokeRun = z.infer<typeof smokeRun>;

const FEATURES: Record<Check, string> = {
  serve: 'Starts',
  launch: 'Launches',
  help: 'Shows its help',
  import: 'Can be imported',
  finish: 'Runs to its end',
};

function observed(
  feature: string,
  probe: string,
  { printed: _printed, status: _status, ...result }: ProbeResult,
  asked?: Probe,
): Observation {
  return {
    // The same probe has the same id in every run, so that a second try replaces the first.
    id: sha256(JSON.stringify(asked ?? [feature, probe])).slice(0, 6),
    feature,
    probe: truncate(oneLine(maskOutput(probe)), 160),
    ...result,
    missing: [...new Set(result.missing)],
    builtIn: !asked,
  };
}

function askingHelp(command: string): string {
  if (/\s(--help|-h|help)$/.test(command)) return command;
  return `${command}${/^npm (run \S+|start)$/.test(command) ? ' --' : ''} --help`;
}

async function startOne(
  start: Start,
  request: SmokeRequest,
  services: Service[],
  setting: SmokeContext,
): Promise<ProbeResult> {
  const check = checkFor(request.type, start);
  if (check === 'import' && start.library) return probeImport(start.library, start.cwd, {}, setting);
  if (check === 'help') return probeCommand({ ...start, command: askingHelp(start.command) }, setting);
  if (check === 'finish') {
    const result = await probeCommand(start, setting);
    const tooLong = result.detail.startsWith('was stopped');
    return tooLong
      ? { ...result, outcome: 'inconclusive', detail: 'the run was too long; give it a small input' }
      : result;
  }
  const startsBoth = request.type === 'fullstack' && request.starts.length === 1 && start.kind === 'program';
  const service = await startService(start, check === 'launch' ? 0 : startsBoth ? 2 : 1, setting);
  services.push(service);
  return service.result;
}

/** Sets up, builds and starts each part, and stops at the first that fails. */
async function boot(request: SmokeRequest, services: Service[], setting: SmokeContext): Promise<Observation[]> {
  const builds = request.starts.flatMap(({ build, cwd }) => (build ? [{ command: build, cwd }] : []));
  for (const step of [...request.setup, ...builds]) {
    setting.progress(`Running ${step.command}`);
    const result = await probeCommand({ ...step, timeoutMs: SETUP_MS }, setting);
    if (result.outcome !== 'passed') return [observed('Builds', describeStart(step), result)];
  }
  const seen: Observation[] = [];
  for (const start of request.starts) {
    setting.progress(`Starting ${start.command}`);
    const result = await startOne(start, request, services, setting);
    const check = checkFor(request.type, start);
    const ran = check === 'help' ? { ...start, command: askingHelp(start.command) } : start;
    // That a server listens is no feature: a product whose only page is blank has none that works.
    if (check !== 'serve' || result.outcome !== 'passed')
      seen.push(observed(FEATURES[check], describeStart(ran), result));
    if (result.outcome !== 'passed') break;
  }
  return seen;
}

async function builtInProbes(type: ProjectType, services: Service[], prober: Prober): Promise<Probe[]> {
  const api = prober.originFor('http');
  if (!api) return [];
  const hasPages = services.some(({ endpoints }) => endpoints.some(({ servesPages }) => servesPages));
  const page = type === 'web_frontend' || type === 'fullstack' || (type !== 'backend_api' && hasPages);
  const health = type === 'backend_api' || type === 'fullstack' || !page;
  return [
    ...(health ? [await prober.healthProbe(api)] : []),
    ...(page ? [{ kind: 'page', feature: 'Home page', url: '/' } as const] : []),
  ];
}

export function describeStarts(request: SmokeRequest): string {
  return maskOutput(request.starts.map(describeStart).join('; '));
}

/** Boots the product, probes it, and ends all that it started, whatever happens. */
export async function runSmokeTest(request: SmokeRequest, setting: SmokeContext): Promise<SmokeRun> {
  const services: Service[] = [];
  const prober = new Prober(services, request.library, setting);
  // Closing the browser ends a wait for a page at once.
  const closeBrowser = (): Promise<void> => prober.close().catch(() => {});
  setting.signal.addEventListener('abort', closeBrowser);
  try {
    const observations = await boot(request, services, setting);
    const failure = observations.find(({ outcome }) => outcome !== 'passed');
    const builtIn = failure ? [] : await builtInProbes(request.type, services, prober);
    // A tool whose help fails may still do its work, and a command needs nothing to be up.
    const asked = request.probes.filter(({ kind }) => !failure || (kind === 'command' && services.length === 0));
    for (const probe of [...builtIn, ...asked]) {
      setting.progress(`Trying ${probe.feature}`);
      const result = await prober.try(probe);
      observations.push(
        observed(probe.feature, describeProbe(probe), result, builtIn.includes(probe) ? undefined : probe),
      );
    }
    const untried = request.probes.filter((probe) => !asked.includes(probe)).map(({ feature }) => feature);
    if (untried.length > 0) prober.notes.push(`Not tried, as it did not start: ${[...new Set(untried)].join(', ')}.`);
    return {
      start: !failure ? 'started' : failure.outcome === 'inconclusive' ? 'blocked' : 'failed',
      startCommand: describeStarts(request),
      startErrors: failure ? [`${failure.probe}: ${failure.detail}`] : [],
      urls: services.flatMap(({ endpoints }) => endpoints.map(({ origin }) => origin)),
      observations,
      notes: prober.notes,
    };
  } finally {
    setting.signal.removeEventListener('abort', closeBrowser);
    await Promise.allSettled([closeBrowser(), ...services.map((service) => service.stop())]);
  }
}
