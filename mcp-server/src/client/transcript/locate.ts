import { existsSync, readdirSync } from 'node:fs';
import { homedir } from 'node:os';
import { join, resolve } from 'node:path';
import { memoized } from '../../platform/collections.ts';
import { listFolder } from '../../platform/files.ts';
import { isInside, withSlashes } from '../../platform/paths.ts';
import { findProject } from '../../platform/project.ts';

// The client cuts a longer folder name here and adds a hash.
const MAX_FOLDER_NAME = 200;

export function clientHome(): string {
  return process.env.CLAUDE_CONFIG_DIR || join(homedir(), '.claude');
}

/** Where the client makes a project's worktrees. It lets a session edit them without asking. */
export const CLIENT_WORKTREES = '.claude/worktrees';

/** Whether an absolute path is a plan, a memory or a to-do list of the client's, here or on another machine. */
export function isClientNote(path: string): boolean {
  const plain = withSlashes(path);
  return [...plain.matchAll(/\/(plans|projects|todos)(?=\/)/g)]
    .map(({ index }) => plain.slice(0, index))
    .some((folder) => folder.endsWith('/.claude') || folder === withSlashes(resolve(clientHome())));
}

export interface SessionFile {
  path: string;
  /** Filed under the project's own name, rather than under what may be a subfolder's or a neighbour's. */
  exact: boolean;
}

// The client names a folder after an absolute path, unless CLAUDE_CODE_PROJECT_DIR_NAME gives it a name.
const NAMED_AFTER_A_PATH = /^(-|[a-z]--)/i;

/** An accent may be stored composed or apart, and a drive letter comes in either case. */
function folderNames(root: string): string[] {
  return ['NFC', 'NFD'].map((form) => withLowerDrive(root.normalize(form).replace(/[^a-zA-Z0-9]/g, '-')));
}

function withLowerDrive(folder: string): string {
  return folder.replace(/^[A-Z](?=--)/, (drive) => drive.toLowerCase());
}

/** The transcripts that may belong to these folders. Folder names are ambiguous: `sessionFilter` settles it. */
export function sessionFiles(roots: string[]): SessionFile[] {
  const projects = join(clientHome(), 'projects');
  const own = roots.flatMap(folderNames);
  const prefixes = own.map((name) => `${name.slice(0, MAX_FOLDER_NAME)}-`);
  return listFolder(projects).flatMap((folder) => {
    const name = withLowerDrive(folder);
    const exact = own.includes(name);
    const isChosen = folder === process.env.CLAUDE_CODE_PROJECT_DIR_NAME || !NAMED_AFTER_A_PATH.test(folder);
    if (!exact && !isChosen && !prefixes.some((prefix) => name.startsWith(prefix))) return [];
    return listFolder(join(projects, folder))
      .filter((file) => file.endsWith('.jsonl'))
      .map((file) => ({ path: join(projects, folder, file), exact }));
  });
}

/** Gives a test of whether a session that started in `cwd` ran in one of these worktrees. */
export function sessionFilter(roots: string[]): (file: SessionFile, cwd: string | undefined) => boolean {
  const own = roots.map((root) => root.normalize());
  const holds = (cwd: string, ...below: string[]): boolean =>
    own.some((root) => isInside(join(root, ...below), cwd.normalize()));
  const rootOf = memoized((cwd) => (existsSync(cwd) ? findProject(cwd).root.normalize() : null));
  return ({ exact }, cwd) => {
    if (typeof cwd !== 'string') return exact;
    const root = rootOf(cwd);
    return holds(cwd, CLIENT_WORKTREES) || (root === null ? exact || holds(cwd) : own.includes(root));
  };
}

/** The transcript of a session, in whichever project it is filed. */
export function transcriptOf(session: string): string | undefined {
  const projects = join(clientHome(), 'projects');
  return listFolder(projects)
    .map((folder) => join(projects, folder, `${session}.jsonl`))
    .find((path) => existsSync(path));
}

/** The transcripts of a session's subagents, at any depth. */
export function subagentFiles(transcriptPath: string): string[] {
  const folder = join(transcriptPath.replace(/\.jsonl$/, ''), 'subagents');
  if (!existsSync(folder)) return [];
  return readdirSync(folder, { recursive: true, encoding: 'utf8' })
    .filter((name) => name.endsWith('.jsonl'))
    .sort()
    .map((name) => join(folder, name));
}
