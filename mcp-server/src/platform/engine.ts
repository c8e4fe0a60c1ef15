// Settings of V8 for single commands. They hold for the whole process, so the server takes none that is not undone.
import { setFlagsFromString } from 'node:v8';

const LARGE_BYTES = 256 * 1024 * 1024;
const HUGE_BYTES = 8 * LARGE_BYTES;

let isLongLived = false;

export function keepEngineDefaults(): void {
  isLongLived = true;
}

/** V8 complains of a flag that it lacks, and these change between its versions. */
function setOnKnownVersions(flags: string, versions: string[]): void {
  if (!isLongLived && versions.includes(process.versions.node.split('.')[0] ?? '')) setFlagsFromString(flags);
}

/** On a machine with memory to spare, V8 lets the heap grow to four times what is in use. A large input must not. */
export function limitHeapGrowth(inputBytes: number): void {
  if (inputBytes > LARGE_BYTES) setOnKnownVersions('--heap-growing-percent=10', ['20', '22']);
  // This keeps the space for new objects small, which saves some 35 MB and costs a little time.
  if (inputBytes > HUGE_BYTES) setOnKnownVersions('--semi-space-growth-factor=1', ['20', '22']);
}

/** With a thread on every core, the compiler takes its time from them, and inlining costs more than it gains. */
export function allowInlining(isAllowed: boolean): void {
  setFlagsFromString(isAllowed ? '--turbo-inlining' : '--no-turbo-inlining');
}

/** In a run this short, optimising all warm code and growing the heap by small steps cost more than they win back. */
export function tuneForShortRun(): void {
  allowInlining(false);
  setOnKnownVersions('--interrupt-budget=1000000 --semi-space-growth-factor=16', ['20']);
}
