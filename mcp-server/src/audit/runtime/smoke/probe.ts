import * as z from 'zod';
import type { Sources } from '../commands/sources.ts';
import { commandField } from '../fields.ts';

const shared = {
  feature: z.string().trim().min(1).max(120).describe('What is being tried. Probes of one feature share its name.'),
  expectText: z.string().min(1).optional().describe('Text that the answer, page or output must contain.'),
};
const url = z.string().min(1).describe("A path such as /api/items, or a loopback URL on one of the product's ports.");

const httpProbe = z.strictObject({
  kind: z.literal('http').describe('Sends one request.'),
  ...shared,
  url,
  method: z.enum(['GET', 'HEAD', 'POST', 'PUT', 'PATCH', 'DELETE', 'OPTIONS']).optional().describe('GET by default.'),
  headers: z
    .record(z.string().regex(/^[\w-]+$/), z.string().regex(/^[ -~]*$/))
    .optional()
    .describe('Request headers.'),
  body: z.string().optional().describe('Sent as JSON unless a Content-Type header says otherwise.'),
  expectStatus: z.int().min(100).max(499).optional().describe('By default any status below 400.'),
});

const step = z.strictObject({
  action: z.enum(['click', 'fill', 'press']).describe('What to do.'),
  selector: z.string().min(1).describe('CSS, or text=Save.'),
  value: z.string().optional().describe('The text to fill in, or the key to press.'),
});

const pageProbe = z.strictObject({
  kind: z.literal('page').describe('Loads a page in the browser.'),
  ...shared,
  url,
  steps: z.array(step).max(20).optional().describe('Done in order once the page has loaded.'),
});

const commandProbe = z.strictObject({
  kind: z.literal('command').describe('Runs a shell command while the product is up.'),
  ...shared,
  ...commandField.shape,
  input: z.string().optional().describe('Its standard input.'),
  expectExit: z.int().optional().describe('0 by default.'),
});

const importProbe = z.strictObject({
  kind: z.literal('import').describe('Runs a script outside the project that imports the library by name.'),
  ...shared,
  script: z.string().min(1).describe('An ES module, a Python script, or a whole main.go or main.rs.'),
});

export const probeSchema = z.discriminatedUnion('kind', [httpProbe, pageProbe, commandProbe, importProbe]);
export type Probe = z.infer<typeof probeSchema>;
export type ProbeOf<Kind extends Probe['kind']> = Extract<Probe, { kind: Kind }>;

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
export type ProbeResult = Pick<Observation, 'outcome' | 'detail' | 'output' | 'screenshot'> & { missing?: string[] };

/** What every step of one smoke test shares. */
export interface SmokeContext {
  sources: Sources;
  env: Record<string, string>;
  timeoutMs: number;
  /** For screenshots. */
  folder: string;
  signal: AbortSignal;
  progress(message: string): void;
}

export function describeProbe(probe: Probe): string {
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
