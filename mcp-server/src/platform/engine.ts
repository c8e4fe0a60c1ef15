// Settings of V8 that suit the reading of large inputs.
import { setFlagsFromString } from 'node:v8';

const LARGE_BYTES = 256 * 1024 * 1024;
const HUGE_BYTES = 8 * LARGE_BYTES;

/** On a machine with memory to spare, V8 lets the heap grow to four times what is in use. A large input must not. */
export function limitHeapGrowth(inputBytes: number): void {
  if (inputBytes > LARGE_BYTES) setFlagsFromString('--heap-growing-percent=10');
  // This keeps the space for new objects small, which saves some 35 MB and costs a little time.
  if (inputBytes > HUGE_BYTES) setFlagsFromString('--semi-space-growth-factor=1');
}

/** With a thread on every core, the compiler takes its time from them, and inlining costs more than it gains. */
export function allowInlining(isAllowed: boolean): void {
  setFlagsFromString(isAllowed ? '--turbo-inlining' : '--no-turbo-inlining');
}
