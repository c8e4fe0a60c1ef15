import * as z from 'zod';
import { asRecord } from '../../../platform/collections.ts';
import { describeError } from '../../../platform/errors.ts';
import { oneLine } from '../../../platform/text.ts';
import type { Sources } from './sources.ts';

const projectCommand = z.object({
  /** For the platform's shell. */
  command: z.string(),
  /** Relative to the project. */
  cwd: z.string(),
  /** The file that gives or implies it. */
  source: z.string(),
});
export type ProjectCommand = z.infer<typeof projectCommand>;

/** What a command starts. `program` is one whose manifest does not say; `static` is a folder that stoa serves. */
export const START_KINDS = ['frontend', 'server', 'static', 'cli', 'library', 'program'] as const;
export type StartKind = (typeof START_KINDS)[number];

const library = z.object({
  language: z.enum(['javascript', 'python', 'go', 'rust']),
  name: z.string(),
});
export type Library = z.infer<typeof library>;

/** For a `static` folder or an imported `library`, `command` only describes what stoa does. */
const startCommand = projectCommand.extend({
  kind: z.enum(START_KINDS),
  /** Must run first. */
  build: z.string().optional(),
  /** The build that writes the folder which it runs from. A scratch copy must run it, or would use stale output. */
  rebuild: z.object({ command: z.string(), output: z.string() }).optional(),
  library: library.optional(),
  /** Ports that it publishes through another process, as containers do. */
  ports: z.array(z.number()).optional(),
  /** A `program` whose code serves the pages that lie in its folder. */
  servesPages: z.boolean().optional(),
});
export type StartCommand = z.infer<typeof startCommand>;

/** Each list has the likeliest first. */
export const projectCommands = z.object({
  start: z.array(startCommand),
  test: z.array(projectCommand),
  /** Never run unasked. */
  install: z.array(projectCommand),
  /** Manifests that could not be read. */
  problems: z.array(z.string()),
});
export type ProjectCommands = z.infer<typeof projectCommands>;

export type Finder = (sources: Sources, found: ProjectCommands) => void;
export type Table = Record<string, unknown>;

export function readManifest(
  sources: Sources,
  path: string,
  parse: (text: string) => unknown,
  problems: string[],
): Table {
  try {
    return asRecord(parse(sources.read(path)));
  } catch (error) {
    problems.push(`${path} does not parse: ${oneLine(describeError(error).split('\n')[0] ?? '')}`);
    return {};
  }
}

/** A name from the repository as one word of a command. */
export function shellWord(text: string): string {
  if (/^[\w@./:=+-]+$/.test(text)) return text;
  return process.platform === 'win32' ? `"${text.replaceAll('"', '')}"` : `'${text.replaceAll("'", "'\\''")}'`;
}

const FRONTEND =
  /\b(vite|next|nuxt|nuxi|astro|parcel|react-scripts|webpack(-dev-server| serve)|ng serve|vue-cli-service|gatsby|remix|react-router|rsbuild|docusaurus|live-server|http-server|http\.server|streamlit)\b|^(npx )?serve\b/;
const SERVER = /\b(uvicorn|gunicorn|hypercorn|flask|fastapi|runserver|nest start|spring-boot|bootRun|rails s|server)\b/;

export const OPENS_PORT = /\b(createServer|Bun\.serve|Deno\.serve|HTTPServer|ListenAndServe)\b/;

export function kindOfCommand(command: string): StartKind {
  if (FRONTEND.test(command)) return 'frontend';
  return SERVER.test(command) ? 'server' : 'program';
}
