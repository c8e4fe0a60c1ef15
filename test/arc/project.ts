import { join } from 'node:path';
import { stoa } from '../support/product.ts';
import { type Folder, makeRepo, scratch } from '../support/scratch.ts';
import { Recording, transcriptPath } from './recorded.ts';

export const JOB = '0a1b2c3d';

export const text = (lines: number, word = 'text') =>
  Array.from({ length: lines }, (_, index) => `${word} on line ${index}\n`).join('');

/** A recording whose edits and commits really happen. */
class Session extends Recording {
  constructor(
    home: string,
    private readonly repo: Folder,
  ) {
    super(transcriptPath(home, repo.root), repo.root);
  }

  write(name: string, content: string) {
    this.wrote(name, content, this.repo.has(name) ? this.repo.read(name) : null);
    this.repo.write({ [name]: content });
    return this;
  }

  commit(message: string, { quiet = false } = {}) {
    const sha = this.repo.commit(message, { date: new Date(this.now + 1500).toISOString() });
    return this.ran(`git add -A && git commit -m '${message}'`, quiet ? '' : `[main ${sha.slice(0, 7)}] ${message}`);
  }
}

/** A project, a client home of its own, and one session in which the loop `JOB` may be scheduled. */
export function makeProject(repo: Folder = makeRepo({ 'README.md': 'Hello\n' })) {
  const home = scratch();
  const env = { CLAUDE_CONFIG_DIR: home, XDG_STATE_HOME: join(home, 'state') };
  const arc = (...args: string[]) => stoa(repo.root, ['arc', ...args], { env });
  async function audit(...args: string[]) {
    const { code, stdout, stderr } = await arc('--json', ...args);
    if (code !== 0) throw new Error(`exit ${code}: ${stderr}`);
    const result = JSON.parse(stdout);
    return { ...result, column: (key: string) => result.iterations.map((iteration) => iteration[key]) };
  }
  const newSession = () => new Session(home, repo);
  return { repo, home, env, arc, audit, newSession, session: newSession() };
}
