// Reads the objective's value from one run of the benchmark.

import type { CommandRun } from '../../evidence/command.ts';
import { PATTERN_ADVICE, withDeadline } from '../../platform/deadline.ts';
import { sha256 } from '../../platform/hash.ts';
import { printable } from '../../platform/text.ts';
import { countLinesLike, readMetric, shapeOf } from '../metric.ts';
import type { Objective } from './settings.ts';

/** `form` is the same for two runs that print their value in the same way, and as often. */
export type Reading = { value: number; form: string } | { problem: string };

const METRIC_LINE = /^[ \t]*METRIC[ \t]+([^\s=]+)[ \t]*=[ \t]*(\S*)/gm;

export function metricNames({ unmasked }: Pick<CommandRun, 'unmasked'>): string[] {
  return [...new Set([...printable(unmasked.stdout).matchAll(METRIC_LINE)].map(([, name = '']) => name))];
}

const formOf = (count: number, shape = ''): string => `${count > 1 ? 'several' : 'one'} ${shape}`;

function lastOf(texts: string[], problem: string): Reading {
  const metric = readMetric(texts.at(-1) ?? '');
  return 'value' in metric ? { value: metric.value, form: formOf(texts.length) } : { problem };
}

export function readValue(
  { time, pattern }: Objective,
  metricName: string | undefined,
  { unmasked, durationMs }: Pick<CommandRun, 'unmasked' | 'durationMs'>,
): Reading {
  if (time) return { value: durationMs, form: '' };
  if (pattern) {
    const output = printable(unmasked.output);
    const search = (): string[] =>
      [...output.matchAll(new RegExp(pattern, 'gm'))].map(([whole, group]) => group ?? whole);
    const found = withDeadline('Matching --pattern', search, { advice: PATTERN_ADVICE });
    return lastOf(found, `--pattern matched ${found.length > 0 ? 'no number' : 'nothing'} in its output`);
  }
  if (metricName) {
    const lines = [...printable(unmasked.stdout).matchAll(METRIC_LINE)].filter(([, name]) => name === metricName);
    return lastOf(
      lines.map(([, , value = '']) => value),
      `it printed no line "METRIC ${metricName}=<number>"`,
    );
  }
  const metric = readMetric(unmasked.stdout);
  if ('problem' in metric) return metric;
  return {
    value: metric.value,
    form: formOf(countLinesLike(metric.line, unmasked.stdout), sha256(shapeOf(metric.line))),
  };
}
