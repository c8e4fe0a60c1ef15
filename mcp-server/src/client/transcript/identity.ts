import { closeSync, openSync, readSync } from 'node:fs';

// A bare quote cannot occur inside a JSON string, so these match only a record's own fields.
const SESSION_ID = /[{,] ?"sessionId": ?"(?![^"]*REDACTED)([^"\\]{1,100})"/g;
const CWD = /[{,] ?"cwd": ?("(?:[^"\\\p{Cc}]|\\["\\/]|\\u[0-9a-fA-F]{4})*")/u;
const END_BYTES = [8 * 1024, 256 * 1024, 8 * 1024 * 1024];

/** Which session a transcript holds and where that began, read from its two ends. */
export function readIdentity(path: string, size: number): { id?: string; cwd?: string } {
  const file = openSync(path, 'r');
  const textAt = (position: number, length: number): string => {
    const bytes = Buffer.allocUnsafe(length);
    return bytes.toString('utf8', 0, readSync(file, bytes, 0, length, position));
  };
  try {
    let [id, cwd]: (string | undefined)[] = [];
    for (const length of END_BYTES.map((bytes) => Math.min(bytes, size))) {
      // A resumed session begins with records of the one before it, so its own id is the last.
      id ??= [...textAt(size - length, length).matchAll(SESSION_ID)].at(-1)?.[1];
      cwd ??= CWD.exec(textAt(0, length))?.[1];
      if (length === size) break;
    }
    return { id, cwd: cwd && JSON.parse(cwd) };
  } finally {
    closeSync(file);
  }
}
