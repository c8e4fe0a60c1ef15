// Follows each validator's level through an arc: a rise is new findings, a fall is patched ones.

import { append } from '../../platform/collections.ts';
import { sum } from '../../platform/numbers.ts';
import type { FindingSource } from '../model.ts';
import { TROUBLE } from './excerpt.ts';
import type { Reading } from './phrases.ts';
import { readOutput, readProse } from './readings.ts';

export interface ValidatorRun {
  validator: string;
  isCheck: boolean;
  passed: boolean;
  /** An excerpt. */
  output: string;
  /** Whether the iteration had changed a file by then. */
  afterEdit: boolean;
}

/** An excerpt of the agent's summary or of a commit message. */
export interface Prose {
  from: 'summary' | 'commit';
  text: string;
}

export interface Evidence {
  runs: ValidatorRun[];
  prose: Prose[];
}

export interface Tally {
  /** Null if the iteration gave no count at all. */
  counts: { found: number; patched: number } | null;
  backlog: number | null;
  sources: FindingSource[];
  validators: string[];
}

interface Series {
  name: string;
  noun: string | null;
  level: number;
  /** Only prose has spoken of it, so a command that counts the same thing takes it over. */
  reported: boolean;
}

type Sighting = Reading & { afterEdit: boolean };

const isClean = ({ passed, output }: ValidatorRun): boolean => passed && !output.includes(TROUBLE);

export class FindingsLedger {
  /** The one seen last comes last. */
  private series: Series[] = [];
  private readonly readings = new Map<string, Reading | null>();

  add({ runs, prose }: Evidence): Tally {
    const tally: Tally = { counts: null, backlog: null, sources: [], validators: [] };
    const sightings = new Map<string, Sighting[]>();
    for (const run of runs) {
      const { validator, afterEdit } = run;
      const reading = this.read(run.output) ?? this.silentPass(run, sightings);
      const see = (name: string, seen: Reading): void => append(sightings, name, { ...seen, afterEdit });
      if (reading) see(validator, reading);
      if (run.isCheck && (reading ? reading.level === 0 : isClean(run))) {
        for (const name of this.narrowerThan(run, sightings))
          see(name, { noun: null, level: 0, quote: `${validator} passed` });
      }
      if ((reading || run.isCheck) && !tally.validators.includes(validator)) tally.validators.push(validator);
    }
    for (const [validator, seen] of sightings) {
      const reading = twoLevels(seen);
      this.apply(this.ofCommand(validator, reading), reading, 'command', tally);
    }
    if (sightings.size === 0) this.addProse(prose, tally);
    if (this.series.length > 0) tally.backlog = sum(this.levels());
    return tally;
  }

  /** A loop sees the same output over and over. */
  private read(output: string): Reading | null {
    if (!this.readings.has(output)) this.readings.set(output, readOutput(output));
    return this.readings.get(output) ?? null;
  }

  private levels(): number[] {
    return this.series.map(({ level }) => level);
  }

  /** A clean `pytest` also settles `pytest tests/cart.py`, which the agent may never run again. */
  private narrowerThan({ validator }: ValidatorRun, seen: Map<string, Sighting[]>): string[] {
    const open = this.series.flatMap(({ name, level }) => (level > 0 ? name : []));
    const stem = `${validator.replace(/ \.$/, '')} `;
    return [...new Set([...open, ...seen.keys()])].filter(
      (name) => name !== validator && name.startsWith(stem) && !/(^| )(-|&&)/.test(name.slice(stem.length)),
    );
  }

  /** The summary and the commits tell of the same work, so only one of the two is believed. */
  private addProse(prose: Prose[], tally: Tally): void {
    for (const source of ['commit', 'summary'] as const) {
      for (const { from, text } of prose) {
        const reading = from === source && text ? readProse(text, this.levels()) : null;
        const series = reading && this.ofProse(reading);
        if (reading && series) this.apply(series, reading, from, tally);
      }
      if (tally.counts) return;
    }
  }

  /** `tsc` and its like print a total only while there is one. */
  private silentPass(run: ValidatorRun, seen: Map<string, Sighting[]>): Reading | null {
    const { validator } = run;
    const hasCounted = seen.has(validator) || this.series.some(({ name }) => name === validator);
    return hasCounted && isClean(run) ? { noun: null, level: 0, quote: 'passed with no count' } : null;
  }

  private ofCommand(name: string, reading: Reading): Series {
    const known = this.series.find((series) => series.name === name);
    if (known) return known;
    const sameKind = this.series.findLast(
      ({ noun }) => noun === reading.noun || noun === null || reading.noun === null,
    );
    // A script that only says "fixed 5" works on another validator's findings.
    if (sameKind && reading.level === undefined) return sameKind;
    if (sameKind?.reported) return Object.assign(sameKind, { name, reported: false });
    return { name, noun: reading.noun, level: 0, reported: false };
  }

  private ofProse({ noun, before, level }: Reading): Series | null {
    const known =
      this.series.findLast((series) => series.level === before && (noun === null || series.noun === noun)) ??
      this.series.findLast((series) => series.noun === noun || series.noun === null) ??
      (noun === null && before === undefined ? this.series.at(-1) : undefined);
    if (known) return known;
    if (noun === null && (level ?? 0) > (before ?? Infinity)) return null;
    return { name: noun ? `reported ${noun} count` : 'reported count', noun, level: 0, reported: true };
  }

  private apply(series: Series, reading: Reading, from: FindingSource['from'], tally: Tally): void {
    const { fixed = 0, quote } = reading;
    const counts = tally.counts ?? { found: 0, patched: 0 };
    const level = reading.level ?? Math.max(0, (reading.before ?? series.level) - fixed);
    // What was fixed must have been there: "fixed 5, 0 left" found five unless they were known.
    const peak = Math.max(reading.before ?? 0, reading.level === undefined ? 0 : reading.level + fixed);
    const levels = reading.before !== undefined || (fixed > 0 && peak > series.level) ? [peak, level] : [level];
    let fallen = 0;
    for (const next of levels) {
      counts.found += Math.max(0, next - series.level);
      fallen += Math.max(0, series.level - next);
      series.level = next;
    }
    counts.patched += Math.max(fallen, fixed);
    tally.counts = counts;
    series.noun ??= reading.noun;
    this.series = [...this.series.filter((other) => other !== series), series];
    const source = (kind: FindingSource['kind'], value: number): void =>
      void tally.sources.push({ kind, value, validator: series.name, from, quote });
    for (const value of new Set([reading.before, reading.level])) {
      if (value !== undefined) source('level', value);
    }
    if (reading.fixed !== undefined) source('fixed', fixed);
  }
}

/** The level before the iteration's first edit and its last. Those between are the agent's own slips. */
function twoLevels(seen: Sighting[]): Reading {
  const levels = seen.filter((sighting) => (sighting.level ?? sighting.before) !== undefined);
  const last = levels.at(-1);
  const unedited = levels.filter((sighting) => !sighting.afterEdit);
  // With no edit on record, a script may have done the fixing, so the first level stands for "before".
  const first = last?.afterEdit ? unedited.at(-1) : unedited[0];
  const fixes = seen.flatMap((sighting) => sighting.fixed ?? []);
  const quotes = new Set([first?.quote, (last ?? seen.at(-1))?.quote].filter(Boolean));
  return {
    noun: seen.find((sighting) => sighting.noun)?.noun ?? null,
    before: first && first !== last ? (first.before ?? first.level) : last?.before,
    level: last?.level,
    fixed: fixes.length > 0 ? sum(fixes) : undefined,
    quote: [...quotes].join(' … '),
  };
}
