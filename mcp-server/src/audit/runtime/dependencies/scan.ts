// What the code calls and the project lacks, as far as reading can tell.

import { posix } from 'node:path';
import * as z from 'zod';
import { classifyPath } from '../../../code/index.ts';
import { lineAt } from '../../../platform/text.ts';
import { filesNamed, type Sources } from '../commands/sources.ts';
import { COMPOSE_FILE, README_FILE } from '../commands/written.ts';

export const missingDependency = z.object({
  dependency: z.string(),
  /** Places in the code, and features that failed for want of it. */
  required_by: z.array(z.string()),
  /** The README or a sample settings file names it. */
  documented: z.boolean(),
  /** A probe ran into it. Otherwise it was only read from the code. */
  observed: z.boolean(),
});
export type MissingDependency = z.infer<typeof missingDependency>;

const DRIVERS: [database: string, modules: string, image: RegExp][] = [
  ['PostgreSQL', 'pg|postgres|psycopg2?|asyncpg|github.com/lib/pq|github.com/jackc/pgx|tokio_postgres', /postg/i],
  ['MySQL', 'mysql2?|pymysql|MySQLdb|github.com/go-sql-driver/mysql', /mysql|mariadb/i],
  ['MongoDB', 'mongodb|mongoose|pymongo|motor|go.mongodb.org/mongo-driver', /mongo/i],
  ['Redis', 'redis|ioredis|github.com/redis/go-redis', /redis|valkey/i],
];
const API_CALL = /\b(?:fetch|axios(?:\.\w+)?|useSWR|useFetch|EventSource)(?:<[^(\n]*>)?\(\s*["'`]\/api\b/;
const BACKEND =
  /["'](express|fastify|koa|hono|@nestjs\/core|@hapi\/hapi|net\/http)["']|createServer\(|(Bun|Deno)\.serve\(|^(from|import) (flask|fastapi|django|aiohttp|starlette|http\.server)\b|\b(axum|actix_web|rocket)::|@RestController|Rails\.application|<\?php/m;
const API_ROUTES = /(^|\/)(pages\/api|app\/api|server\/(api|routes)|routes\/api|functions)\/|^api\//;
// A read that is followed by no default.
const SETTING =
  /(?:\benv\.|(?:\benv|environ)\[["']|(?:[gG]etenv|environ\.get|env::var)\(["'])([A-Z][A-Z0-9_]*(?:KEY|TOKEN|SECRET|PASSWORD|DSN|DATABASE_URL|_URI))\b(?!["']?[\])]?\s*(?:\|\||\?\?|or\b|=[^=]|\.unwrap_or)|["'],)/g;
const PLACES_SHOWN = 5;

function textOf(sources: Sources, name: RegExp): string {
  return filesNamed(sources, name).map(sources.read).join('\n');
}

function isDocumented(dependency: string, docs: string): boolean {
  const driver = DRIVERS.find(([database]) => database === dependency);
  if (driver) return driver[2].test(docs);
  if (dependency.includes('/api')) return /\/api\b|back-?end/i.test(docs);
  return docs.toLowerCase().includes(dependency.split(' ').at(-1)?.toLowerCase() ?? dependency);
}

function isSet(sources: Sources, name: string, file: string, env: Record<string, string>): boolean {
  const folders = ['.', file.split('/')[0] ?? '.'];
  const files = folders.flatMap((folder) => ['.env', '.env.local'].map((base) => posix.join(folder, base)));
  const assignment = new RegExp(`^ *(export +)?${name} *= *\\S`, 'm');
  return Boolean(env[name] ?? process.env[name]) || files.some((path) => assignment.test(sources.read(path)));
}

function readLacks(sources: Sources, env: Record<string, string>): [dependency: string, place: string][] {
  const compose = textOf(sources, COMPOSE_FILE);
  const drivers = DRIVERS.filter(([, , image]) => !image.test(compose)).map(([database, modules]) => ({
    database,
    use: new RegExp(
      `(?:from |require\\(|^import |^\\t(?:_ )?)["'](?:${modules})["'/]|^(?:from|import|use) (?:${modules})[ .:;\\n](?!from)`,
      'm',
    ),
  }));
  const lacks: [string, string][] = [];
  const apiCalls: [string, string][] = [];
  let hasBackend = sources.files.some((file) => API_ROUTES.test(file));
  for (const file of sources.files.filter((path) => classifyPath(path).role === 'source')) {
    const text = sources.read(file);
    const place = ({ index }: RegExpExecArray): string => `${file}:${lineAt(text, index)}`;
    hasBackend ||= BACKEND.test(text);
    const call = API_CALL.exec(text);
    if (call) apiCalls.push([backendFor('/api'), place(call)]);
    for (const { database, use } of drivers) {
      const match = use.exec(text);
      if (match) lacks.push([database, place(match)]);
    }
    for (const match of text.matchAll(SETTING)) {
      if (match[1] && !isSet(sources, match[1], file, env)) lacks.push([match[1], place(match)]);
    }
  }
  return hasBackend ? lacks : [...apiCalls, ...lacks];
}

export function backendFor(path: string): string {
  return `a backend for /${path.split('/')[1]}`;
}

/** Joins what the probes ran into with what the code shows. `env` is what the run was given. */
export function findMissingDependencies(
  sources: Sources,
  probes: { feature: string; missing: string[] }[],
  env: Record<string, string>,
): MissingDependency[] {
  const docs = `${textOf(sources, README_FILE)}\n${textOf(sources, /^\.env\.(example|sample|template)$/)}`;
  const seen = probes.flatMap(({ feature, missing }) => missing.map((name): [string, string] => [name, feature]));
  const all = [...seen, ...readLacks(sources, env)];
  return [...new Set(all.map(([dependency]) => dependency))].map((dependency) => {
    const places = [...new Set(all.flatMap(([name, place]) => (name === dependency ? [place] : [])))];
    const more = places.length - PLACES_SHOWN;
    return {
      dependency,
      required_by: [...places.slice(0, PLACES_SHOWN), ...(more > 0 ? [`and ${more} more`] : [])],
      documented: isDocumented(dependency, docs),
      observed: seen.some(([name]) => name === dependency),
    };
  });
}
