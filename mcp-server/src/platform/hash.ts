/** The status line never hashes, and loading this module at the start would add a tenth to its time. */
function crypto(): typeof import('node:crypto') {
  // Node before 20.16 lacks the first, and the bundles provide the second.
  return process.getBuiltinModule?.('node:crypto') ?? require('node:crypto');
}

export function sha256(content: string | Uint8Array): string {
  return crypto().hash('sha256', content);
}

/** Eight hex digits: short enough to type, and unique enough within one project. */
export function randomId(): string {
  return crypto().randomBytes(4).toString('hex');
}

/** A quick 52-bit hash, for telling ids apart in less memory than they take. It is not safe against forgery. */
export function numericHash(text: string): number {
  let [low, high] = [0x811c9dc5, 0x2545f491];
  for (let at = 0; at < text.length; at++) {
    const code = text.charCodeAt(at);
    low = Math.imul(low ^ code, 0x01000193);
    high = Math.imul(high ^ (high >>> 15) ^ code, 0x5bd1e995);
  }
  return (high >>> 12) * 2 ** 32 + (low >>> 0);
}
