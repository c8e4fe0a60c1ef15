// The errors that a session met again and again.

import { errorText, wasCalledOff } from '../../client/transcript/calls.ts';
import { append } from '../../platform/collections.ts';
import { copyOf, oneLine, printable } from '../../platform/text.ts';
import type { RepeatedError } from './model.ts';
import { quoted } from './quoting.ts';

const TELLING = [
  /^ *(?:--- FAIL: |FAILED |FAIL {2}|\(fail\) |not ok \d+ - |● )/m,
  /(?:(?:Error|Exception):|\berror(?: TS\d+|\[\w+\])?:|\bfatal:|not found|No such file|denied)/,
  /^\S+:\d+:\d+:? /m,
];
const LEAST_REPEATS = 3;

function lastWordIn(text: string): number {
  let at = text.length - 1;
  while (at > 0 && !/\p{L}/u.test(text.charAt(at))) at--;
  return at;
}

/** The line that tells one error from another; empty if there is none. */
function causeOf(text: string): string {
  const body = errorText(printable(text.length > 6000 ? `${text.slice(0, 3000)}\n${text.slice(-3000)}` : text));
  if (wasCalledOff(body)) return '';
  const telling = TELLING.reduce((found, pattern) => (found < 0 ? body.search(pattern) : found), -1);
  const at = telling >= 0 ? telling : text.startsWith('Exit code') ? lastWordIn(body) : 0;
  return oneLine(body.slice(body.lastIndexOf('\n', at) + 1).split('\n', 1)[0] ?? '');
}

/** Errors that differ only in numbers, such as a line or a duration, are the same error. */
export function errorKey(cause: string): string {
  return cause.slice(0, 200).replace(/\d+(\.\d+)?/g, '0');
}

export class ErrorTally<Request> {
  private readonly requests = new Map<string, Request[]>();
  private readonly texts = new Map<string, string>();

  /** `request` is the one that made the failing call. */
  add(text: string, request: Request): void {
    const cause = causeOf(text);
    if (!cause) return;
    const key = copyOf(errorKey(cause));
    if (!this.texts.has(key)) this.texts.set(key, quoted(cause, 200));
    append(this.requests, key, request);
  }

  repeated(costOf: (requests: Request[]) => number | null): RepeatedError[] {
    return [...this.requests]
      .filter(([, requests]) => requests.length >= LEAST_REPEATS)
      .map(([key, requests]) => ({
        text: this.texts.get(key) ?? key,
        count: requests.length,
        cost_usd: costOf([...new Set(requests)]),
      }))
      .sort((a, b) => b.count - a.count);
  }
}
