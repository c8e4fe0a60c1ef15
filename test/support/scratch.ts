import { execFileSync } from 'node:child_process';
import { existsSync, mkdirSync, mkdtempSync, readFileSync, realpathSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { delimiter, dirname, join } from 'node:path';
import { fileURLToPath } from 'node:url';

export const ROOT = realpathSync(fileURLToPath(new URL('../..', import.meta.url)));
export const LAUNCHER = join(ROOT, 'mcp-server', 'launch.cjs');

const made: string[] = [];

/** A new empty folder, removed when the test file ends. */
export function scratch() {
  const folder = realpathSync(mkdtempSync(join(tmpdir(), 'stoa-')));
  made.push(folder);
  return folder;
}

export function removeScratch() {
  if (process.env.STOA_TEST_KEEP) return;
  for (const folder of made.splice(0)) rmSync(folder, { recursive: true, force: true, maxRetries: 5 });
}

export function cleanEnv(home = process.env.HOME): Record<string, string> {
  const path = [dirname(process.execPath), join(ROOT, 'test', 'support', 'bin'), ...process.env.PATH.split(delimiter)];
  return {
    HOME: home,
    PATH: [...new Set(path)].join(delimiter),
    LANG: 'C.UTF-8',
    NO_COLOR: '1',
    GIT_CONFIG_NOSYSTEM: '1',
    // Never the tmux server of whoever runs the tests.
    TMUX_TMPDIR: home,
    // Nor their Marcus: a test that wants one names its own.
    MARCUS_DB: join(home, 'no-marcus', 'marcus.db'),
    MARCUS_API_URL: 'none',
    // Never a client that happens to be installed on this machine.
    STOA_CLAUDE: join(home, 'no-client'),
  };
}

export class Folder {
  constructor(readonly root = scratch()) {}

  path(name: string) {
    return join(this.root, name);
  }

  /** Writes each file; null deletes it. */
  write(files: Record<string, string | Buffer | null>) {
    for (const [name, content] of Object.entries(files)) {
      mkdirSync(dirname(this.path(name)), { recursive: true });
      if (content === null) rmSync(this.path(name), { recursive: true });
      else writeFileSync(this.path(name), content);
    }
    return this;
  }

  read(name: string) {
    return readFileSync(this.path(name), 'utf8');
  }

  has(name: string) {
    return existsSync(this.path(name));
  }

  git(...args: string[]) {
    return execFileSync('git', args, { cwd: this.root, encoding: 'utf8', stdio: 'pipe', maxBuffer: 1 << 28 }).trim();
  }

  /** Commits everything and returns the hash. `author` is `Name <address>`; `date` is ISO. */
  commit(message: string, { author, date }: { author?: string; date?: string } = {}) {
    this.git('add', '-A');
    execFileSync('git', ['commit', '-q', '--allow-empty', '-m', message, ...(author ? ['--author', author] : [])], {
      cwd: this.root,
      env: { ...process.env, ...(date && { GIT_AUTHOR_DATE: date, GIT_COMMITTER_DATE: date }) },
    });
    return this.git('rev-parse', 'HEAD');
  }
}

/** A real git repository on `main`, with `files` in a first commit if any are given. */
export function makeRepo(files?: Record<string, string | Buffer>, root = scratch()) {
  mkdirSync(root, { recursive: true });
  const repo = new Folder(root);
  repo.git('init', '-q', '-b', 'main');
  repo.git('config', 'user.name', 'Test');
  repo.git('config', 'user.email', 'test@example.com');
  if (files) repo.write(files).commit('Start');
  return repo;
}

export async function until(condition: () => unknown, what = 'the condition', timeoutMs = 90_000) {
  for (const deadline = Date.now() + timeoutMs; !(await condition()); ) {
    if (Date.now() > deadline) throw new Error(`Gave up waiting for ${what}`);
    await new Promise((resolve) => setTimeout(resolve, 50));
  }
}
