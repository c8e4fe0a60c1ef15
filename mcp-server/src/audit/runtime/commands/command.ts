import { asRecord } from '../../../platform/collections.ts';
import { describeError } from '../../../platform/errors.ts';
import { oneLine } from '../../../platform/text.ts';
import type { Sources } from './sources.ts';

export interface ProjectCommand {
  /** For the platform's shell. */
  command: string;
  /** Relative to the project. */
  cwd: string;
  /** The file that gives or implies it. */
  source: string;
}

/** What a command starts. `program` is one whose manifest does not say; `static` is a folder that stoa serves. */
export const START_KINDS = ['frontend', 'server', 'static', 'cli', 'library', 'program'] as const;
export type StartKind = (typeof START_KINDS)[number];

export interface Library {
  language: 'javascript' | 'python' | 'go' | 'rust';
  name: string;
}

/** For a `static` folder or an imported `library`, `command` only describes what stoa does. */
export interface StartCommand extends ProjectCommand {
  kind: StartKind;
  /** Must run first. */
  build?: string;
  /** The build that writes the folder which it runs from. A scratch copy must run it, or would use stale output. */
  rebuild?: { command: string; output: string };
  library?: Library;
  /** Ports that it publishes through another process, as containers do. */
  ports?: number[];
  /** A `program` whose code serves the pages that lie in its folder. */
  servesPages?: boolean;
}

/** Each list has the likeliest first. */
export interface ProjectCommands {
  start: StartCommand[];
  test: ProjectCommand[];
  /** Never run unasked. */
  install: ProjectCommand[];
  /** Manifests that could not be read. */
  problems: string[];
}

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
