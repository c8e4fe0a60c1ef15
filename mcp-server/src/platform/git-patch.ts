// Reads patches as git prints them. A merge's combined patch has one column of marks for each parent.
import { type GitOptions, streamGit } from './git.ts';

export interface Hunk {
  /** For each parent, the index of the hunk's first line. */
  starts: number[];
  /** With their columns of marks, and one character for each byte, since a file may be in any encoding. */
  lines: string[];
}

export interface FilePatch {
  path: string;
  /** Blob ids, one for each parent. */
  before: string[];
  after: string;
  hunks: Hunk[];
}

export interface PatchOptions extends GitOptions {
  /** How many lines of each file's patch to keep. */
  maxLines?: number;
}

type OnCommit = (hash: string, files: FilePatch[]) => void;

const MAX_LINE_BYTES = 1 << 20;
const ESCAPES: Record<string, string> = { a: '\x07', b: '\b', f: '\f', n: '\n', r: '\r', t: '\t', v: '\v' };

/** From `+++ b/path`. git puts an unusual path in quotes, with C's escapes. */
function pathOf(line: string): string {
  const written = line.slice(4).replace(/\t$/, '');
  const decode = (_: string, code: string): string =>
    code.length === 3 ? String.fromCharCode(Number.parseInt(code, 8)) : (ESCAPES[code] ?? code);
  const path = written.startsWith('"') ? written.slice(1, -1).replace(/\\([0-7]{3}|.)/g, decode) : written;
  return Buffer.from(path.slice(2), 'latin1').toString();
}

class PatchReader {
  private rest = '';
  private commit = '';
  private files: FilePatch[] = [];
  private keptLines = 0;

  constructor(
    private readonly onCommit: OnCommit,
    private readonly maxLines: number,
  ) {}

  push(chunk: Buffer): void {
    const lines = chunk.toString('latin1').split('\n');
    lines[0] = this.rest + lines[0];
    this.rest = (lines.pop() ?? '').slice(0, MAX_LINE_BYTES);
    for (const line of lines) this.read(line.slice(0, MAX_LINE_BYTES));
  }

  end(): void {
    if (this.commit)
      this.onCommit(
        this.commit,
        this.files.filter(({ after }) => after !== ''),
      );
    this.files = [];
  }

  private read(line: string): void {
    const file = this.files.at(-1);
    const hunk = file?.hunks.at(-1);
    if (hunk && (line === '' || line[0] === ' ' || line[0] === '+' || line[0] === '-')) {
      if (this.keptLines++ < this.maxLines) hunk.lines.push(line);
    } else if (line.startsWith('diff --')) {
      this.files.push({ path: '', before: [], after: '', hunks: [] });
      this.keptLines = 0;
    } else if (/^[0-9a-f]{40,64}$/.test(line)) {
      this.end();
      this.commit = line;
    } else if (file) this.readHeader(file, line);
  }

  private readHeader(file: FilePatch, line: string): void {
    if (line.startsWith('@@')) {
      const ranges = line.slice(0, line.indexOf(' +')).matchAll(/-(\d+)/g);
      file.hunks.push({ starts: [...ranges].map(([, start]) => Math.max(0, Number(start) - 1)), lines: [] });
    } else if (line.startsWith('index ')) {
      const [before = '', after = ''] = line.split(' ')[1]?.split('..') ?? [];
      Object.assign(file, { before: before.split(','), after });
    } else if (/^(---|\+\+\+) "?[ab]\//.test(line)) file.path = pathOf(line);
  }
}

/** Runs a `git log` or `git diff-tree` that prints each commit's full hash on a line before its patch. */
export async function readPatches(
  cwd: string,
  [command = '', ...args]: string[],
  onCommit: OnCommit,
  { maxLines = Infinity, ...options }: PatchOptions = {},
): Promise<void> {
  const reader = new PatchReader(onCommit, maxLines);
  const fixed = ['-p', '--root', '--full-index', '--src-prefix=a/', '--dst-prefix=b/'];
  await streamGit(cwd, [command, ...fixed, ...args], (chunk) => reader.push(chunk), options);
  reader.end();
}
