// A file's name is bytes, and need not be UTF-8. Such a name is held with one private-use character for each
// byte above 127, so that it can be shown and stored as text and still leads back to its file.
import { isUtf8 } from 'node:buffer';
import { lstatSync, type Stats } from 'node:fs';
import { join } from 'node:path';

const ESCAPE_BASE = 0xef00;
const ESCAPED = /([\uef80-\uefff])/;

function nameOf(bytes: Buffer): string {
  if (isUtf8(bytes) && !ESCAPED.test(bytes.toString())) return bytes.toString();
  return String.fromCharCode(...Array.from(bytes, (byte) => (byte < 128 ? byte : ESCAPE_BASE + byte)));
}

export function bytesOf(name: string): Buffer {
  const parts = name.split(ESCAPED);
  return Buffer.concat(
    parts.map((part, at) => (at % 2 ? Buffer.of(part.charCodeAt(0) - ESCAPE_BASE) : Buffer.from(part))),
  );
}

/** The entries of git's output with `-z`. */
export function splitNames(output: Buffer): string[] {
  const text = output.toString();
  if (isUtf8(output) && !ESCAPED.test(text)) return text.split('\0').filter(Boolean);
  const entries = output.toString('latin1').split('\0').filter(Boolean);
  return entries.map((entry) => nameOf(Buffer.from(entry, 'latin1')));
}

/** Input for git with `-z`. */
export function joinNames(names: Iterable<string>): Buffer {
  return bytesOf([...names, ''].join('\0'));
}

/** The path to give to the file system. */
export function onDisk(root: string, path: string): string | Buffer {
  return ESCAPED.test(path) ? bytesOf(join(root, path)) : join(root, path);
}

export function statOf(root: string, path: string): Stats | undefined {
  try {
    return lstatSync(onDisk(root, path));
  } catch {
    return undefined;
  }
}

/** `a/b/c` gives `a` and `a/b`. */
export function parentsOf(path: string): string[] {
  return [...path.matchAll(/\//g)].map(({ index }) => path.slice(0, index));
}

/** A test for whether a path is one of `paths`, or lies in a folder among them. */
export function coveredBy(paths: Iterable<string>): (path: string) => boolean {
  const all = new Set(paths);
  return (path) => all.size > 0 && (all.has(path) || parentsOf(path).some((parent) => all.has(parent)));
}
