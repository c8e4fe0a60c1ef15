import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { decodeText, encodingOf } from '../../platform/encoding.ts';
import type { ContentClass } from '../types.ts';
import { extensionOf } from './language-names.ts';

const HEAD_BYTES = 8192;
const HEADER_CHARACTERS = 1000;
const LONG_LINE = 400;
const MINIFIABLE = new Set(['js', 'mjs', 'cjs', 'css']);
const GENERATED_HEADER =
  /^\s*(\/\/|\/?\*+|#|--|<!--|;|""")\W*(@generated\b|((note: )?this (file|code|class) (is|was|has been) |code |file )?(auto[- ]?|automatically )generated\b|((this|the following) (file|code) (is|was) )generated\b|generated (by|from|code)\b.*(do not (edit|modify)|django)|code generated .*do not edit)/im;

function isBinary(bytes: Uint8Array): boolean {
  if (encodingOf(bytes) !== 'utf-8') return false;
  if (bytes.subarray(0, HEAD_BYTES).includes(0)) return true;
  let controls = 0;
  for (let at = 0; at < Math.min(bytes.length, 512); at++) {
    const byte = bytes[at] ?? 0;
    if (byte < 8 || (byte > 13 && byte < 27)) controls++;
  }
  return controls > 16;
}

/** A file's text as `decodeText` reads it, with CRLF as LF. Null if it is binary. */
export function decodeSource(bytes: Uint8Array): string | null {
  if (isBinary(bytes)) return null;
  const text = decodeText(bytes);
  return text.replaceAll(text.includes('\n') ? '\r\n' : '\r', '\n');
}

/** As `decodeSource`, from disk. */
export function readSource(root: string, path: string): string | null {
  return decodeSource(readFileSync(join(root, path)));
}

export function countLines(text: string): number {
  let lines = 0;
  for (let at = text.indexOf('\n'); at >= 0; at = text.indexOf('\n', at + 1)) lines++;
  return text === '' || text.endsWith('\n') ? lines : lines + 1;
}

/** Stops at the line feed that settles it, which in ordinary code comes early. */
function hasLongLines(head: Uint8Array): boolean {
  let at = -1;
  for (let lines = 0; lines * LONG_LINE < head.length; lines++) {
    at = head.indexOf(10, at + 1);
    if (at < 0) return true;
  }
  return false;
}

function isMinified(path: string, bytes: Uint8Array): boolean {
  if (!MINIFIABLE.has(extensionOf(path))) return false;
  if (/\.min\.\w+$/.test(path)) return true;
  if (bytes.length <= 2000 || !hasLongLines(bytes)) return false;
  const head = decodeText(bytes);
  // One long line may be a data URL or a table. Minified code is dense with statements too.
  return (
    head.length > 2000 && head.length / countLines(head) > LONG_LINE && head.split(/[;{}]/).length > head.length / 150
  );
}

export function classifyContent(path: string, bytes: Uint8Array): ContentClass {
  const binary = isBinary(bytes);
  const header = binary ? '' : decodeText(bytes.subarray(0, 3 * HEADER_CHARACTERS));
  return {
    binary,
    generated: /generated/i.test(header) && GENERATED_HEADER.test(header.slice(0, HEADER_CHARACTERS)),
    minified: isMinified(path, bytes.subarray(0, HEAD_BYTES)),
  };
}
