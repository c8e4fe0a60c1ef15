import {
  appendFileSync,
  chmodSync,
  closeSync,
  mkdirSync,
  mkdtempSync,
  openSync,
  readdirSync,
  readFileSync,
  readSync,
  renameSync,
  rmdirSync,
  rmSync,
  statSync,
  truncateSync,
  writeFileSync,
} from 'node:fs';
import { tmpdir } from 'node:os';
import { dirname, join, resolve } from 'node:path';
import { decodeExactText, decodeText, NOT_UTF8 } from './encoding.ts';
import { describeError, errorCode, isDiskFull, isMissing, Refusal } from './errors.ts';
import { linkTarget } from './paths.ts';
import { stagingPath } from './staging.ts';
import { lineAt, oneLine, toLf } from './text.ts';

function readBytes(path: string): Buffer | null {
  try {
    return readFileSync(path);
  } catch (error) {
    if (isMissing(error)) return null;
    throw error;
  }
}

const HELD_OPEN = process.platform === 'win32' ? ['EPERM', 'EBUSY', 'EACCES'] : ['EPERM', 'EBUSY'];
// The delays double, so they add up to about two seconds.
const MAX_RETRY_DELAY_MS = 1024;

/** A text file as people save it (BOM, UTF-16, CRLF), read like a clean one; null if it is absent. */
export function readText(path: string): string | null {
  const bytes = readBytes(path);
  return bytes && toLf(decodeText(bytes));
}

/** As `readText`, for data that is matched against names or written back: another encoding is refused. */
export function readExactText(path: string): string | null {
  const bytes = readBytes(path);
  if (!bytes) return null;
  const text = decodeExactText(bytes);
  if (text === null) throw new Refusal(`${path} ${NOT_UTF8}.`);
  return toLf(text);
}

/** What `JSON.parse` found wrong in `text`, on one line, and with the line's number where it gives a place. */
export function describeJsonError(error: unknown, text: string): string {
  return oneLine(describeError(error)).replace(
    /(?: in JSON)? at position (\d+).*/,
    (_, at: string) => ` on line ${lineAt(text, Number(at))}`,
  );
}

/** Parsed JSON, or undefined if the file is absent. Broken JSON is refused by name. */
export function readJson(path: string): unknown {
  const text = readExactText(path);
  if (text === null) return undefined;
  try {
    return JSON.parse(text);
  } catch (error) {
    throw new Refusal(`${path} is not valid JSON (${describeJsonError(error, text)}). Mend it or move it away.`);
  }
}

export function listFolder(path: string): string[] {
  try {
    return readdirSync(path).sort();
  } catch (error) {
    if (isMissing(error)) return [];
    throw error;
  }
}

/**
 * Refuses a path that is a symbolic link or lies below one, since a repository can commit a link to anywhere.
 * Every function below checks this, so their paths must start from a real folder, as a project's root and the
 * private store do. For a path that the user chose, pass `realPath(path)`.
 */
export function refuseLinks(path: string): void {
  // On macOS the system's own temporary folder lies below a link.
  const temporary = resolve(tmpdir());
  for (let step = resolve(path); step !== temporary && step !== dirname(step); step = dirname(step)) {
    const target = linkTarget(step);
    if (target === null) continue;
    throw new Refusal(
      `${step} is a symbolic link to ${target}, and stoa never writes through a link. Remove it, or put a real file or folder in its place.`,
    );
  }
}

export function makeFolder(path: string): void {
  refuseLinks(path);
  mkdirSync(path, { recursive: true });
}

/** On Windows a rename fails while a virus scanner or another reader has the file open, so it is tried again. */
function rename(from: string, to: string): void {
  for (let delayMs = 1; ; delayMs *= 2) {
    try {
      renameSync(from, to);
      return;
    } catch (error) {
      if (!HELD_OPEN.includes(errorCode(error) ?? '') || delayMs > MAX_RETRY_DELAY_MS) throw error;
      Atomics.wait(new Int32Array(new SharedArrayBuffer(4)), 0, 0, delayMs);
    }
  }
}

/**
 * Replaces a file in one step, so a kill leaves the old content or the new. Creates its folder.
 * `durable: false` skips the flush to disk, for what can be rebuilt after a power cut.
 */
export function writeAtomic(path: string, content: string | Buffer, { durable = true } = {}): void {
  refuseLinks(path);
  mkdirSync(dirname(path), { recursive: true });
  const existing = statSync(path, { throwIfNoEntry: false });
  const staged = stagingPath(dirname(path));
  try {
    // write-file-atomic would not do: it overlooks the short write of a full disk, and renames half a file into place.
    writeFileSync(staged, content, { flush: durable, flag: 'wx' });
    if (existing) chmodSync(staged, existing.mode);
    rename(staged, path);
  } catch (error) {
    rmSync(staged, { force: true });
    throw error instanceof Error ? Object.assign(error, { path }) : error;
  }
}

/** Adds to the end of a file that others follow or add to. A disk that fills half way leaves it as it was. */
export function appendWhole(path: string, text: string): void {
  refuseLinks(path);
  mkdirSync(dirname(path), { recursive: true });
  const sizeNow = (): number => statSync(path, { throwIfNoEntry: false })?.size ?? 0;
  const size = sizeNow();
  try {
    appendFileSync(path, text);
  } catch (error) {
    if (isDiskFull(error) && sizeNow() > size) truncateSync(path, size);
    throw error instanceof Error ? Object.assign(error, { path }) : error;
  }
}

function endsInMidLine(path: string): boolean {
  const size = statSync(path, { throwIfNoEntry: false })?.size;
  if (!size) return false;
  const [descriptor, last] = [openSync(path, 'r'), Buffer.alloc(1)];
  try {
    readSync(descriptor, last, 0, 1, size - 1);
    return last.toString() !== '\n';
  } finally {
    closeSync(descriptor);
  }
}

/** Appends whole lines. A last line that was saved without its line feed gets one first. */
export function appendLines(path: string, lines: string[]): void {
  if (lines.length > 0) appendWhole(path, `${endsInMidLine(path) ? '\n' : ''}${lines.join('\n')}\n`);
}

export function writeJson(path: string, value: unknown, options?: { durable?: boolean }): void {
  writeAtomic(path, `${JSON.stringify(value, null, 2)}\n`, options);
}

/** Moves a file or a folder, and creates the folder that it goes to. A link is moved as a link. */
export function movePath(from: string, to: string): void {
  refuseLinks(dirname(from));
  refuseLinks(to);
  mkdirSync(dirname(to), { recursive: true });
  rename(from, to);
}

/** Removes a file or a whole folder, if it exists. A link is removed, and what it leads to stays. */
export function removePath(path: string): void {
  refuseLinks(dirname(path));
  rmSync(path, { recursive: true, force: true, maxRetries: 3 });
}

/** Removes `folder` if it is empty, and then each empty folder above it, up to but not including `root`. */
export function removeEmptyFolders(root: string, folder: string): void {
  refuseLinks(folder);
  try {
    for (let step = resolve(folder); step !== resolve(root); step = dirname(step)) rmdirSync(step);
  } catch {
    // This folder holds something else, and so do those above it.
  }
}

/** Gives `work` an empty folder, and removes it afterwards. */
export async function withTempFolder<Result>(name: string, work: (folder: string) => Promise<Result>): Promise<Result> {
  const folder = mkdtempSync(join(tmpdir(), `stoa-${name}-`));
  try {
    return await work(folder);
  } finally {
    rmSync(folder, { recursive: true, force: true, maxRetries: 3 });
  }
}
