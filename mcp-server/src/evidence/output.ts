// Reading a command's output and exit status.
import type { ProcessResult } from '../platform/process.ts';
import { maskSecrets } from '../platform/secrets.ts';
import { oneLine, printable, truncate } from '../platform/text.ts';

const CRASH =
  /^Traceback \(most recent call last\)|^\s+at .+:\d+(:\d+)?\)?$|^thread '.*panicked at|^panic: |^Exception in thread|Segmentation fault|^Node\.js v\d+|^(Syntax|Indentation)Error/m;
const CAUSE = /^\s*(\w+\.)*\w*(Error|Exception)\b|^\s*(error|fatal|panic)\b|panicked at|not found|No module named/i;
const SECRET_NAME = /KEY|TOKEN|SECRET|PASSW/i;

type Ending = Pick<ProcessResult, 'exitCode' | 'timedOut' | 'durationMs' | 'output'>;

/** Gives `maskOutput` for many texts. Reading the environment is slow, so it is read once. */
export function outputMasker(): (text: string) => string {
  const values = Object.entries(process.env).flatMap(([name, value = '']) =>
    SECRET_NAME.test(name) && value.length >= 8 ? [value] : [],
  );
  return (text) => maskSecrets(values.reduce((masked, value) => masked.replaceAll(value, '[masked]'), printable(text)));
}

/** Makes output fit to show or store. Programs print their settings when they fail, so this process's secrets go too. */
export function maskOutput(text: string): string {
  return outputMasker()(text);
}

/** The end of some output, fit to show. */
export function tailOf(output: string, length = 1200): string {
  const text = maskOutput(output.slice(-length * 4)).trim();
  return text.length > length ? `…${text.slice(-length)}` : text;
}

/** The line that best says why a command failed. */
export function causeIn(output: string): string {
  const lines = tailOf(output, 8000)
    .split('\n')
    .filter(
      (line) => line.trim() && !/^npm (error|ERR!) *$|^npm (error|ERR!) (A complete|code|path|command)/.test(line),
    );
  return truncate(oneLine(lines.findLast((line) => CAUSE.test(line)) ?? lines.at(-1) ?? 'no output'), 300);
}

/** `sh` has exit codes for a program that is absent or may not be run. `cmd.exe` exits 1, or 9009 from a batch file. */
export function wasNotStarted(exitCode: number | null, output: string): boolean {
  if (exitCode === 1) return /^'.+' is not recognized as an internal or external command/m.test(output);
  return exitCode === 126 || exitCode === 127 || exitCode === 9009;
}

/** Whether a command died, as against reporting an error and exiting. */
export function died({ exitCode, output }: Ending): boolean {
  return exitCode === null || [132, 134, 136, 139].includes(exitCode) || (exitCode !== 0 && CRASH.test(output));
}

export function describeEnd({ exitCode, timedOut, durationMs }: Ending): string {
  if (timedOut) return `was stopped after ${Math.round(durationMs / 1000)} s`;
  return exitCode === null ? 'was killed by a signal' : `exited ${exitCode}`;
}
