import * as z from 'zod';
import type { Repro } from '../../model/schema/probe.ts';
import type { Sources } from '../commands/sources.ts';

export const observationSchema = z.object({
  id: z.string(),
  feature: z.string(),
  probe: z.string(),
  /** `failed` is a wrong answer that the product handled. `inconclusive` is no fault of the product's. */
  outcome: z.enum(['passed', 'failed', 'crashed', 'inconclusive']),
  detail: z.string(),
  output: z.string().optional(),
  screenshot: z.string().optional(),
  /** Dependencies that it ran into. */
  missing: z.array(z.string()),
  /** One of stoa's own checks for the project's type. */
  builtIn: z.boolean(),
});
export type Observation = z.infer<typeof observationSchema>;
export type ProbeResult = Pick<Observation, 'outcome' | 'detail' | 'output' | 'screenshot'> & {
  missing?: string[];
  /** All that the product printed or answered, unmasked. It is only searched, never shown or stored. */
  printed?: string;
  /** The exit code, or the HTTP status. */
  status?: number | null;
};

/** What every step of one smoke test shares. */
export interface SmokeContext {
  sources: Sources;
  env: Record<string, string>;
  /** What a scratch copy needs of the environment. */
  copyEnv?: Record<string, string>;
  timeoutMs: number;
  /** For screenshots. */
  folder: string;
  signal: AbortSignal;
  progress(message: string): void;
}

export function describeProbe(probe: Repro['probe']): string {
  if (probe.kind === 'http') return `${probe.method ?? 'GET'} ${probe.url}`;
  if (probe.kind === 'command') return `$ ${probe.command}`;
  if (probe.kind === 'import') return `script ${probe.script}`;
  return [`page ${probe.url}`, ...(probe.steps ?? []).map(({ action, selector }) => `${action} ${selector}`)].join(
    ', ',
  );
}

export function lacksText(expected: string | undefined, text: string): string | undefined {
  return expected === undefined || text.includes(expected) ? undefined : `${JSON.stringify(expected)} is not there`;
}
