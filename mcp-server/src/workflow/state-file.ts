import { statSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { Document, isMap, isScalar, Scalar } from 'yaml';
import { describeError, isMissing, Refusal } from '../platform/errors.ts';
import {
  appendLines,
  readExactText,
  readText,
  removeEmptyFolders,
  removePath,
  writeAtomic,
} from '../platform/files.ts';
import { type FrontMatter, FrontMatterError, formatFrontMatter, parseFrontMatter } from '../platform/front-matter.ts';
import { sha256 } from '../platform/hash.ts';
import { realPath, resolveInside } from '../platform/paths.ts';
import { commonGitDir, type Project } from '../platform/project.ts';
import { MAX_STATE_BYTES, SESSIONS_FOLDER } from './state-names.ts';

export interface ParsedState extends FrontMatter {
  name: string;
  digest: string;
  modifiedAt: Date;
  problem?: undefined;
}

export interface BrokenState {
  name: string;
  /** What is wrong, and on which line. */
  problem: string;
}

export type StateFile = ParsedState | BrokenState;

const EXCLUDES = [`/${SESSIONS_FOLDER}/.failure-state*`, `/${SESSIONS_FOLDER}/.refine-log*`, '.stoa-*.tmp'];

export function sessionFilePath(project: Project, name: string): string {
  return resolveInside(project.root, join(SESSIONS_FOLDER, name));
}

function parseState(text: string): FrontMatter {
  const blankLines = /^\s*\n/.exec(text)?.[0] ?? '';
  const parsed = parseFrontMatter(text.slice(blankLines.length));
  if (!parsed) throw new FrontMatterError(1, text.trim() ? 'it does not start with ---' : 'it is empty');
  const data = Object.fromEntries(Object.entries(parsed.data).map(([key, value]) => [key.toLowerCase(), value]));
  if (typeof data.status !== 'string') throw new FrontMatterError(2, 'the front matter has no status');
  return { ...parsed, data };
}

export function readStateFile(project: Project, name: string): StateFile | null {
  try {
    const path = sessionFilePath(project, name);
    const { size, mtime } = statSync(path);
    if (size > MAX_STATE_BYTES) return { name, problem: 'it is larger than 4 MiB, the limit for a state file' };
    const text = readExactText(path);
    return text === null ? null : { name, digest: sha256(text), modifiedAt: mtime, ...parseState(text) };
  } catch (error) {
    return isMissing(error) ? null : { name, problem: describeError(error) };
  }
}

export function textOf(state: ParsedState, key: string): string {
  const value = state.data[key] ?? '';
  return typeof value === 'object' ? JSON.stringify(value) : String(value);
}

export function isActive(state: ParsedState): boolean {
  return textOf(state, 'status').trim().toLowerCase() === 'active';
}

/** Quotes what any YAML reader, of version 1.1 too, might take for a date, a number or a boolean. */
function toNode(document: Document, value: unknown): unknown {
  if (Array.isArray(value)) return document.createNode(value.map((item) => toNode(document, item)));
  const node = document.createNode(value);
  const plain = typeof value !== 'string' || /^(?!(y|n|yes|no|on|off)$)[a-z][\w/.-]*$/i.test(value);
  if (isScalar(node) && !plain) node.type = Scalar.QUOTE_DOUBLE;
  return node;
}

/** Sets `values` and keeps every other key and comment of `previous`. */
export function formatState(values: Record<string, unknown>, body: string, previous?: ParsedState): string {
  const document: Document = previous?.document ?? new Document({});
  const keys = isMap(document.contents) ? document.contents.items.map(({ key }) => String(key)) : [];
  for (const [key, value] of Object.entries(values)) {
    if (value !== undefined)
      document.set(keys.find((each) => each.toLowerCase() === key) ?? key, toNode(document, value));
  }
  try {
    return formatFrontMatter(document, body);
  } catch (error) {
    throw new Refusal(
      `${SESSIONS_FOLDER}/${previous?.name} cannot be updated (${describeError(error)}). Put its values that start with & or * in quotes.`,
    );
  }
}

export function writeStateFile(project: Project, name: string, text: string): void {
  if (Buffer.byteLength(text) > MAX_STATE_BYTES) {
    throw new Refusal('A state file may have 4 MiB, so nothing was written. Put the detail in a file, and name that.');
  }
  keepOutOfCommits(project);
  writeAtomic(sessionFilePath(project, name), text);
}

export function removeStateFile(project: Project, name: string): void {
  const path = sessionFilePath(project, name);
  removePath(path);
  removeEmptyFolders(project.root, dirname(path));
}

export function keepOutOfCommits({ gitDir }: Project, patterns = EXCLUDES): void {
  if (!gitDir) return;
  const path = realPath(join(commonGitDir(gitDir), 'info', 'exclude'));
  const present = readText(path) ?? '';
  const missing = patterns.filter((pattern) => !present.split('\n').includes(pattern));
  appendLines(path, missing);
}
