// A sample is one YAML file: a project, its private store and its user's home, as a release of stoa left them.
import { createHash } from 'node:crypto';
import { existsSync, mkdirSync, readdirSync, readFileSync } from 'node:fs';
import { join, relative } from 'node:path';
import { onTestFinished, vi } from 'vitest';
import { parse, stringify } from 'yaml';
import { toolNamed } from '../../mcp-server/src/mcp/catalog.ts';
import { findProject } from '../../mcp-server/src/platform/project.ts';
import { invokeTool } from '../../mcp-server/src/workflow/invoke.ts';
import { stoa } from '../support/product.ts';
import { Folder, makeRepo, ROOT, scratch } from '../support/scratch.ts';
import { ownCrontab, ROOMY, runner } from '../unattended/project.ts';

export const SAMPLES = join(import.meta.dirname, 'samples');

const YAML = { customTags: ['binary' as const], lineWidth: 0 };
const sha256 = (text: string) => createHash('sha256').update(text).digest('hex');

/** Text, bytes, or null for an empty folder. */
type Files = Record<string, string | Buffer | null>;

function filesUnder(root: string): Files {
  const entries = readdirSync(root, { recursive: true, withFileTypes: true }).flatMap((entry) => {
    const path = join(entry.parentPath, entry.name);
    if (entry.isDirectory()) return readdirSync(path).length === 0 ? [[relative(root, path), null]] : [];
    const bytes = readFileSync(path);
    const text = bytes.toString();
    return [[relative(root, path), /[\0\uFFFD]/.test(text) ? bytes : text]];
  });
  return Object.fromEntries(entries.sort(([a], [b]) => (a < b ? -1 : 1)));
}

/** A project with one commit, whose hash is the same every time, and a home and a crontab of its own. */
export class Machine {
  readonly repo = makeRepo(undefined, join(scratch(), 'shop'));
  readonly home = new Folder();
  readonly crontab = ownCrontab(this.home.root);
  readonly env = { ...this.crontab.env, ...ROOMY };
  readonly runner = runner();

  constructor(private readonly committed: Record<string, string>) {
    this.repo.write(committed).commit('Start', { date: '2026-01-01T00:00:00Z' });
    for (const [name, value] of Object.entries(this.env)) vi.stubEnv(name, value);
    onTestFinished(() => void vi.unstubAllEnvs());
  }

  /** A session's calls. They run in this process, and so on its clock. */
  session(session?: string) {
    const { root: cwd } = this.repo;
    const context = { cwd, project: findProject(cwd), signal: new AbortController().signal, progress() {} };
    return async (name: string, input = {}, stamp = {}) => {
      const caller = { via: 'mcp' as const, session, ...stamp };
      return JSON.parse(JSON.stringify(await invokeTool(toolNamed(name), input, { ...context, caller })));
    };
  }

  async stoa(...args: string[]) {
    const { code, stdout, stderr } = await stoa(this.repo.root, args, { env: this.env });
    if (code !== 0) throw new Error(`stoa ${args.join(' ')} exited ${code}: ${stdout}${stderr}`);
    return stdout;
  }

  /** All that differs between machines, in names and in text. The hashes name folders, so they are formats too. */
  private placeholders() {
    const { root } = this.repo;
    return Object.entries({
      '%PATH%': this.env.PATH,
      '%NODE%': process.execPath,
      '%STOA%': ROOT,
      '%PROJECT%': root,
      '%HOME%': this.home.root,
      '%CLIENT%': process.env.STOA_CLAUDE,
      '%STAND_IN%': /'(.*)'/.exec(this.runner)[1],
      '%PROJECT_HASH%': sha256(root).slice(0, 12),
      '%RUN_HASH%': sha256(`${root}\0main`).slice(0, 12),
    });
  }

  toSample() {
    const isStoas = ([path, content]) =>
      path.startsWith('.git/') ? path.startsWith('.git/stoa/') : content !== this.committed[path];
    const sample = {
      writtenAt: new Date().toISOString(),
      committed: this.committed,
      project: Object.fromEntries(Object.entries(filesUnder(this.repo.root)).filter(isStoas)),
      home: Object.fromEntries(Object.entries(filesUnder(this.home.root)).filter(([path]) => !path.includes('/cache'))),
      crontab: this.crontab.table(),
    };
    const pairs = this.placeholders().sort(([, a], [, b]) => b.length - a.length);
    return stringify(
      replaceIn(
        sample,
        pairs.map(([name, value]) => [value, name]),
      ),
      YAML,
    );
  }

  /** The machine a minute after its sample was written, so that claims and leases stand as they did. */
  static open(path: string) {
    const saved = parse(readFileSync(path, 'utf8'), YAML);
    const machine = new Machine(saved.committed);
    const { project, home, crontab, writtenAt } = replaceIn(saved, machine.placeholders());
    place(machine.repo, project);
    place(machine.home, home);
    machine.crontab.bin.write({ table: crontab });
    vi.useFakeTimers({ toFake: ['Date'], now: Date.parse(writtenAt) + 60_000, shouldAdvanceTime: true });
    onTestFinished(() => void vi.useRealTimers());
    return machine;
  }
}

function replaceIn(value, pairs: string[][]) {
  if (typeof value === 'string') return pairs.reduce((text, [from, to]) => text.split(from).join(to), value);
  if (value?.constructor !== Object) return value;
  return Object.fromEntries(Object.entries(value).map((entry) => entry.map((part) => replaceIn(part, pairs))));
}

function place(folder: Folder, files: Files) {
  for (const [path, content] of Object.entries(files)) {
    if (content === null) mkdirSync(folder.path(path), { recursive: true });
    else folder.write({ [path]: content });
  }
}

/** `[release, path]` for each release that has a sample of this name. */
export function samplesOf(name: string) {
  const found = readdirSync(SAMPLES)
    .map((release) => [release, join(SAMPLES, release, `${name}.yaml`)])
    .filter(([, path]) => existsSync(path));
  if (found.length === 0) throw new Error(`No release has a sample named ${name}.`);
  return found;
}
