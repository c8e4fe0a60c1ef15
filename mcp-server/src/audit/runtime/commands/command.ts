import { asRecord } from '../../../platform/collections.ts';
import { describeError } from '../../../platform/errors.ts';
import { oneLine } from '../../../platform/text.ts';
import type { ProjectCommands, StartKind } from './schema.ts';
import type { Sources } from './sources.ts';

export type { Library, ProjectCommand, ProjectCommands, StartCommand, StartKind } from './schema.ts';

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

const FRONTEND =
  /\b(vite|next|nuxt|nuxi|astro|parcel|react-scripts|webpack(-dev-server| serve)|ng serve|vue-cli-service|gatsby|remix|react-router|rsbuild|docusaurus|live-server|http-server|http\.server|streamlit)\b|^(npx )?serve\b/;
const SERVER = /\b(uvicorn|gunicorn|hypercorn|flask|fastapi|runserver|nest start|spring-boot|bootRun|rails s|server)\b/;

export const OPENS_PORT = /\b(createServer|Bun\.serve|Deno\.serve|HTTPServer|ListenAndServe)\b/;

export function kindOfCommand(command: string): StartKind {
  if (FRONTEND.test(command)) return 'frontend';
  return SERVER.test(command) ? 'server' : 'program';
}
