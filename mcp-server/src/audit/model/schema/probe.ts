// What the smoke test tries, and how a finding is reproduced.
import * as z from 'zod';

export const commandField = z.strictObject({
  command: z.string().trim().min(1).describe('A shell command.'),
  cwd: z.string().default('.').describe('The folder to run it in, relative to the project.'),
});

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

const unnamed = { feature: true } as const;

export const repro = z.strictObject({
  probe: z
    .discriminatedUnion('kind', [
      httpProbe.partial(unnamed),
      pageProbe.partial(unnamed),
      commandProbe.partial(unnamed),
      importProbe.partial(unnamed),
    ])
    .describe('A smoke-test probe that expects the right behaviour, and so fails today.'),
  shows: z.string().trim().min(1).max(500).describe('Text that the wrong behaviour prints.'),
  files: z
    .record(z.string(), z.string().max(20_000))
    .optional()
    .describe('New files, such as a test, as {path: content}. They exist only in a scratch copy.'),
});

export type Repro = z.infer<typeof repro>;
