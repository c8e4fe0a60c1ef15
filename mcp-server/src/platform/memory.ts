import { setFlagsFromString } from 'node:v8';

const LARGE_BYTES = 256 * 1024 * 1024;

/** On a machine with memory to spare, V8 lets the heap grow to four times what is in use. A large input must not. */
export function limitHeapGrowth(inputBytes: number): void {
  if (inputBytes > LARGE_BYTES) setFlagsFromString('--heap-growing-percent=15');
}
