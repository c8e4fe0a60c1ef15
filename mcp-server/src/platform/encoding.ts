// Bytes as text, by the WHATWG Encoding standard: UTF-8, unless a byte order mark names UTF-16. Nothing is guessed.
import { getBOMEncoding } from '@exodus/bytes/encoding-lite.js';
import { memoized } from './collections.ts';

const decoderFor = memoized((encoding) => new TextDecoder(encoding));

/** The encoding that a file declares for itself. */
export function encodingOf(bytes: Uint8Array): string {
  return getBOMEncoding(bytes) ?? 'utf-8';
}

/** Drops the byte order mark and keeps line ends. A byte that cannot be read becomes U+FFFD, and ASCII stays intact. */
export function decodeText(bytes: Uint8Array): string {
  return decoderFor(encodingOf(bytes)).decode(bytes);
}

/** As `decodeText`, but null if any byte cannot be read. */
export function decodeExactText(bytes: Uint8Array): string | null {
  try {
    return new TextDecoder(encodingOf(bytes), { fatal: true }).decode(bytes);
  } catch (error) {
    if (error instanceof TypeError) return null;
    throw error;
  }
}

/** The cause to give for text that `decodeExactText` cannot read. It follows the file's name. */
export const NOT_UTF8 = 'is not UTF-8, so its letters outside ASCII cannot be read. Save it as UTF-8';
