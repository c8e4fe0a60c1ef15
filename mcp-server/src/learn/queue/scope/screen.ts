// Whether one file is a source, and if so its hash and route. It is read once and not parsed.
import { closeSync, openSync, readSync } from 'node:fs';
import { classifyPath } from '../../../code/files/classify.ts';
import { classifyContent } from '../../../code/files/content.ts';
import type { PathClass, Role } from '../../../code/types.ts';
import { describeError } from '../../../platform/errors.ts';
import type { Mode, RouteChoice } from '../../model/mode.ts';
import type { Run, Source } from '../../model/run.ts';
import { contentHash } from '../store/hashes.ts';

export interface Candidate {
  path: string;
  bytes: number;
  subsetId: string;
}

export interface Scanned extends Source {
  subsetId: string;
  choice: RouteChoice;
}

/** A source, or why the file is none. */
export type Screened = Scanned | string;

const KINDS: Partial<Record<Role, string>> = { source: 'code', infrastructure: 'config' };
// The search jumps from one first byte to the next, so that is a rare one.
const KEY_HEADER = Buffer.from('Y-----');
const KEY_BLOCK = /-----BEGIN [A-Z ]*PRIVATE KEY-----(?:\s|\\[nr])+(?:[A-Za-z0-9+/]{60}|Proc-Type)/;

/** Why a path is nobody's source, or undefined. */
export function pathExclusion({ secret, binary, role }: PathClass): string | undefined {
  if (secret) return 'secret';
  if (binary) return 'binary';
  return role === 'vendored' || role === 'generated' ? role : undefined;
}

function contentExclusion(path: string, content: Buffer): string | undefined {
  const { binary, generated, minified } = classifyContent(path, content);
  if (binary) return 'binary';
  if (generated || minified) return 'generated';
  return content.includes(KEY_HEADER) && KEY_BLOCK.test(content.toString('latin1')) ? 'secret' : undefined;
}

/** Reads into one buffer, which the next call overwrites. */
function fileReader(root: string): (path: string, bytes: number) => Buffer {
  let buffer = Buffer.allocUnsafeSlow(1 << 16);
  return (path, bytes) => {
    if (bytes > buffer.length) buffer = Buffer.allocUnsafeSlow(bytes);
    const descriptor = openSync(`${root}/${path}`, 'r');
    try {
      return buffer.subarray(0, readSync(descriptor, buffer, 0, bytes, 0));
    } finally {
      closeSync(descriptor);
    }
  };
}

export function screener(run: Run, mode: Mode, maxBytes: number): (file: Candidate) => Screened {
  const read = fileReader(run.project.root);
  const screen = ({ path, bytes, subsetId }: Candidate): Screened => {
    const pathClass = classifyPath(path);
    const byPath = pathExclusion(pathClass) ?? mode.exclude?.(path, run);
    if (byPath || bytes > maxBytes) return byPath ?? 'too_large';
    const content = read(path, bytes);
    const byContent = contentExclusion(path, content);
    if (byContent) return byContent;
    const source = { path, kind: KINDS[pathClass.role] ?? pathClass.role, bytes, hash: contentHash(content) };
    return Object.assign(source, { subsetId, choice: mode.route(source, content, run) });
  };
  return (file) => {
    try {
      return screen(file);
    } catch (error) {
      if (!(error instanceof Error && 'syscall' in error)) throw error;
      return `unreadable: ${describeError(error)}`;
    }
  };
}
