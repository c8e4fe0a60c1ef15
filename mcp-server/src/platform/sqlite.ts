// better-sqlite3 13 ships its binaries but crashes a Node without Node-API 10. 12 runs anywhere once it is built,
// which can take minutes, so it is installed only when the user asks for it.
import { existsSync } from 'node:fs';
import { createRequire } from 'node:module';
import { dirname, join } from 'node:path';
import type Driver from 'better-sqlite3';
import { childEnvironment } from './environment.ts';
import { describeError, errorCode, Refusal } from './errors.ts';
import { writeJson } from './files.ts';
import { withLock } from './lock.ts';
import { realPath } from './paths.ts';
import { pluginRoot, stoaCommand } from './plugin-root.ts';
import { runProcess } from './process.ts';
import { printable } from './text.ts';

export type Database = Driver.Database;

/** A database that cannot be used. The message is a sentence that names the file and the cause. */
export class DatabaseUnavailable extends Refusal {}

type Loaded = { driver: typeof Driver; version: string } | { driver?: undefined; problem: string };

const PREBUILT = 'better-sqlite3-13';
const PREBUILT_NODE_API = 10;
const BUILDABLE = 'better-sqlite3';
const VERSIONS = { [PREBUILT]: 'npm:better-sqlite3@13.2.0', [BUILDABLE]: '12.11.1' };
const BUILD_LIMIT_MS = 20 * 60_000;
const BUSY_LIMIT_MS = 5000;

/** Where `stoa doctor --fix` installs. Node looks here first, and then among stoa's own packages. */
const driverFolder = (): string => join(pluginRoot(), 'node_modules', '.sqlite-driver');
const takesPrebuilt = (): boolean => Number(process.versions.napi) >= PREBUILT_NODE_API;

function tryDriver(name: string): Loaded {
  const notInstalled = { problem: `better-sqlite3 is not installed for Node ${process.versions.node}` };
  try {
    const load = createRequire(join(driverFolder(), 'package.json'));
    const { version } = load(`${name}/package.json`);
    // A project that stoa is installed in may have a later version of its own.
    if (!takesPrebuilt() && Number.parseInt(version, 10) > 12) return notInstalled;
    const driver: typeof Driver = load(name);
    // The native part is looked for only when a database is opened.
    new driver(':memory:').close();
    return { driver, version };
  } catch (error) {
    if (errorCode(error) === 'MODULE_NOT_FOUND') return notInstalled;
    return { problem: `better-sqlite3 is not built for Node ${process.versions.node}` };
  }
}

/** A failure is not remembered, so a running server finds the driver as soon as it has been built. */
function loadDriver(): Loaded {
  const prebuilt = takesPrebuilt() ? tryDriver(PREBUILT) : undefined;
  return prebuilt?.driver ? prebuilt : tryDriver(BUILDABLE);
}

export async function sqliteStatus(): Promise<{ ok: boolean; detail: string }> {
  const loaded = loadDriver();
  return { ok: Boolean(loaded.driver), detail: loaded.driver ? `better-sqlite3 ${loaded.version}` : loaded.problem };
}

/** Points node-gyp at the headers that came with this Node. It would download them, which a closed network refuses. */
export function localHeaders(nodePath = process.execPath): NodeJS.ProcessEnv {
  const prefix = dirname(dirname(nodePath));
  return existsSync(join(prefix, 'include', 'node', 'common.gypi')) ? { npm_config_nodedir: prefix } : {};
}

/** Installs the driver that this Node needs, unless one works already. That can take minutes: never call it from a tool. */
export async function buildSqliteDriver(): Promise<void> {
  const folder = realPath(driverFolder());
  const name = takesPrebuilt() ? PREBUILT : BUILDABLE;
  const npm = async (args: string, cwd: string, advice: string): Promise<void> => {
    const env = { ...localHeaders(), ...childEnvironment() };
    const { exitCode, output } = await runProcess(`npm ${args}`, { cwd, env, timeoutMs: BUILD_LIMIT_MS });
    if (exitCode !== 0)
      throw new Refusal(`${advice} npm ended with:\n${printable(output).trim().split('\n').slice(-12).join('\n')}`);
  };
  const install = async (): Promise<void> => {
    if (loadDriver().driver) return;
    writeJson(join(folder, 'package.json'), { private: true, dependencies: { [name]: VERSIONS[name] } });
    await npm('install --ignore-scripts --no-audit --no-fund', folder, 'Cannot download better-sqlite3.');
    if (name === PREBUILT) return;
    // The package's own install step, by name: `npm rebuild` quietly does nothing where install scripts are off.
    await npm(
      'run install',
      join(folder, 'node_modules', name),
      'Cannot build better-sqlite3. Install Python 3, make and a C++ compiler and try again, or run this under Node 22.14 or later, which needs no build.',
    );
  };
  if (!loadDriver().driver) await withLock(folder, install, { waitMs: BUILD_LIMIT_MS });
}

function explain(path: string, error: unknown): string {
  const code = errorCode(error) ?? '';
  const table = /^no such table: (.+)/.exec(describeError(error))?.[1];
  if (table) return `${path} has no table ${table}.`;
  if (/^SQLITE_(BUSY|LOCKED)/.test(code)) return `${path} stayed locked by another program.`;
  if (/^SQLITE_(NOTADB|CORRUPT)/.test(code)) return `${path} is damaged, or is not a SQLite database.`;
  if (code.startsWith('SQLITE_READONLY')) return `${path} or its folder is read-only.`;
  return `Cannot use ${path}: ${describeError(error)}.`;
}

/** Opens an existing database for the length of `work`. Never creates one. Throws `DatabaseUnavailable`. */
export function withDatabase<T>(path: string, access: 'read' | 'write', work: (database: Database) => T): T {
  if (!existsSync(path)) throw new DatabaseUnavailable(`${path} does not exist.`);
  const loaded = loadDriver();
  if (!loaded.driver) {
    throw new DatabaseUnavailable(
      `No SQLite driver can open ${path}: ${loaded.problem}. Run \`${stoaCommand('doctor --fix')}\`.`,
    );
  }
  let database: Database | undefined;
  try {
    const timeout = Number(process.env.STOA_SQLITE_BUSY_MS) || BUSY_LIMIT_MS;
    database = new loaded.driver(path, { readonly: access === 'read', fileMustExist: true, timeout });
    return work(database);
  } catch (error) {
    throw errorCode(error)?.startsWith('SQLITE_') ? new DatabaseUnavailable(explain(path, error)) : error;
  } finally {
    database?.close();
  }
}
