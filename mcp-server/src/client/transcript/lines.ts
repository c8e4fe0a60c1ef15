import { closeSync, openSync, readSync } from 'node:fs';
import { setImmediate as breathe } from 'node:timers/promises';

export const MAX_LINE_BYTES = 32 * 1024 * 1024;
const CHUNK_BYTES = 256 * 1024;
const CHUNKS_BETWEEN_BREATHS = 64;
const LINE_FEED = 10;

export interface LinesRead {
  /** The offset after the last line feed: where to go on once the file has grown. */
  end: number;
  /** What follows it: a last line with no line feed, whole or half-written. */
  rest: Buffer;
  /** How many lines were passed over for being longer than `MAX_LINE_BYTES`. */
  oversized: number;
}

export interface ReadOptions {
  from?: number;
  to?: number;
  signal?: AbortSignal;
}

/**
 * Streams a file as blocks of whole lines, in memory bounded by its longest line. A block is valid only
 * during the call. `onBlock` returns true to stop early.
 */
export async function readBlocks(
  path: string,
  onBlock: (block: Buffer) => boolean,
  { from = 0, to = Infinity, signal }: ReadOptions = {},
): Promise<LinesRead> {
  const file = openSync(path, 'r');
  let buffer = Buffer.allocUnsafe(CHUNK_BYTES);
  let [position, end, held, oversized] = [from, from, 0, 0];
  let dropping = false;
  try {
    for (let chunks = 1; ; chunks++) {
      if (held >= MAX_LINE_BYTES) [held, dropping] = [0, true];
      if (held === buffer.length) buffer = Buffer.concat([buffer], Math.min(held * 4, MAX_LINE_BYTES));
      const size = readSync(file, buffer, held, Math.min(CHUNK_BYTES, buffer.length - held, to - position), position);
      if (size === 0) break;
      position += size;
      const filled = held + size;
      const lastFeed = buffer.subarray(held, filled).lastIndexOf(LINE_FEED);
      if (lastFeed < 0) held = filled;
      else {
        const cut = held + lastFeed + 1;
        const start = dropping ? buffer.indexOf(LINE_FEED) + 1 : 0;
        if (dropping) [oversized, dropping] = [oversized + 1, false];
        if (onBlock(buffer.subarray(start, cut))) return { end, rest: Buffer.alloc(0), oversized };
        held = buffer.copy(buffer, 0, cut, filled);
        end = position - held;
      }
      if (chunks % CHUNKS_BETWEEN_BREATHS === 0) await breathe();
      signal?.throwIfAborted();
    }
  } finally {
    closeSync(file);
  }
  return { end, rest: buffer.subarray(0, held), oversized };
}

/** Streams the lines that end in a line feed, as bytes that are valid only during the call. */
export function readLines(path: string, onLine: (line: Buffer) => void, options?: ReadOptions): Promise<LinesRead> {
  const split = (block: Buffer): boolean => {
    for (let start = 0; start < block.length; ) {
      const end = block.indexOf(LINE_FEED, start);
      onLine(block.subarray(start, end));
      start = end + 1;
    }
    return false;
  };
  return readBlocks(path, split, options);
}
