// From an arc's name to its audit: read it, measure it, judge it.
import { PRICES_DATE } from '../client/prices.ts';
import { Refusal, UsageError } from '../platform/errors.ts';
import type { Project } from '../platform/project.ts';
import { plural, timestamp } from '../platform/text.ts';
import { span } from '../view/format.ts';
import type { ToolContext } from '../workflow/tool.ts';
import { asLogColumn, readSeries } from './metric/read.ts';
import { type Series, summarise } from './metric/series.ts';
import { suggestMetric } from './metric/suggest.ts';
import { judgeMetric } from './metric/verdict.ts';
import type { Classification, Iteration, Judgement, Loop, Metric, Signal, Totals } from './model.ts';
import type { Arc, Pass } from './pass.ts';
import { generatedAmong } from './read/git-log.ts';
import { readJobArc } from './read/job-arc.ts';
import { chooseJob, readRecords } from './read/loops.ts';
import { readRange } from './read/range.ts';
import { type Advice, advise } from './rules/advice.ts';
import { classify } from './rules/classify.ts';
import { fileRules } from './rules/files.ts';
import { measure } from './rules/measure.ts';
import { paceOf, silenceOf } from './rules/pace.ts';
import { signalsOf } from './rules/signals.ts';
import { type Step, toSteps } from './rules/steps.ts';
import { totalsOf } from './rules/totals.ts';
import { judge, type ValidatorUse } from './rules/verdict.ts';
import { readSettings } from './settings.ts';

export interface ArcName {
  cronId?: string;
  range?: string;
  match?: string;
  author?: string;
  metric?: string;
  maximize?: boolean;
}

type MeasuredArc = Arc & { series?: Series; maximize?: boolean };

export interface Audit {
  id: string;
  auditedAt: string;
  /** Null for an arc from git alone. */
  loop: Loop | null;
  classification: Classification;
  iterations: Iteration[];
  steps: Step[];
  totals: Totals;
  judgement: Judgement;
  /** With `--metric`, which then decides the verdict. */
  metric?: Metric;
  series?: Series;
  /** The loop has been silent for so long that it is taken to be over. */
  ended: boolean;
  advice: Advice;
  signals: Signal[];
  notes: string[];
}

/** Signals about lines, which say nothing of a loop that tries and takes back small changes. */
const BY_LINES = new Set<Signal['kind']>(['spent-since-saturation', 'slow-decay', 'rework', 'oscillation']);

function logAlone(id: string): Arc {
  return { id, loop: null, cron: null, firings: [], deletedAt: null, passes: [], transcripts: [], notes: [] };
}

async function readPasses({ cronId, range, match, author, metric }: ArcName, context: ToolContext): Promise<Arc> {
  const { project, cwd, signal, progress } = context;
  const { root } = project;
  if (range === undefined && match === undefined && author === undefined) {
    const rules = fileRules(readSettings(root));
    const records = await readRecords(root, cwd, { signal, progress });
    if (metric === undefined && records.jobs.length === 0)
      records.notes.push(...(await suggestMetric(logAlone(''), context)));
    if (metric === undefined || cronId !== undefined || records.jobs.length > 0)
      return readJobArc(records, chooseJob(records, cronId), { root, signal, rules, inGit: project.gitDir !== null });
    // With no loop on record, a log stands alone, and a pattern is looked for in all history.
    const id = asLogColumn(metric)?.file;
    if (id) return logAlone(id);
  }
  if (cronId !== undefined)
    throw new UsageError('Give either --cron-id, or --range with --match and --author, not both.');
  if (!project.gitDir) throw new Refusal(`${root} is not in a git repository, so it has no range to audit.`);
  progress('Reading commits');
  return readRange({ root, signal }, range ?? 'HEAD', { match, author });
}

export async function readArc(name: ArcName, context: ToolContext): Promise<MeasuredArc> {
  const { metric, maximize = false } = name;
  if (maximize && metric === undefined) throw new UsageError('--maximize needs a --metric.');
  const arc = await readPasses(name, context);
  if (metric === undefined) return { ...arc, notes: [...(await suggestMetric(arc, context)), ...arc.notes] };
  const series = await readSeries(metric, arc, context);
  return { ...arc, series, maximize, notes: [...series.notes, ...arc.notes] };
}

function validatorUse(arc: Arc, validators: string[][], iterations: Iteration[], steps: Step[]): ValidatorUse {
  const dry = steps.at(-1)?.dry ?? 0;
  const streakStart = dry > 0 ? (steps.at(-dry)?.index ?? 0) : validators.length;
  const earlier = new Set(validators.slice(0, streakStart).flat());
  const duringStreak = steps.slice(steps.length - dry).flatMap(({ index }) => validators[index] ?? []);
  if (duringStreak.some((validator) => !earlier.has(validator))) return 'rotated';
  const counted = iterations.some(({ finding_sources }) =>
    finding_sources.some(({ kind, value }) => kind === 'level' && value > 0),
  );
  // Commits do not show what was run, but a loop that changed only its own notes has no validator to rotate.
  const isKnown = arc.loop !== null || iterations.every(({ loc_effective }) => loc_effective === 0);
  return isKnown && earlier.size === 0 && !counted ? 'none' : 'same';
}

function passNotes(passes: Pass[]): string[] {
  const about = (fits: (pass: Pass) => boolean, text: string): string[] => {
    const numbers = passes.filter(fits).map(({ number }) => number);
    const listed = `${numbers.length > 8 ? '…, ' : ''}${numbers.slice(-8).join(', ')}`;
    return numbers.length > 0 ? [`${plural(numbers.length, 'iteration')} (${listed}): ${text}`] : [];
  };
  const atEdge = ({ commits }: Pass): boolean => commits.some(({ files }) => !files);
  return [
    ...about(({ status }) => status === 'running', 'still running, so left out of the verdict.'),
    ...about(
      ({ status }) => status === 'failed',
      'died of an API error or a rate limit, which is no evidence of saturation.',
    ),
    ...about(
      ({ status }) => status === 'interrupted',
      'interrupted before the end, which is no evidence of saturation.',
    ),
    ...about(
      (pass) => pass.linesUnknown && atEdge(pass),
      'lines unknown, because this clone is shallow or partial and lacks what they changed. Audit a full clone, or run git fetch --unshallow.',
    ),
    ...about(
      (pass) => pass.linesUnknown && !atEdge(pass),
      'lines unknown, because files were written with neither a recorded edit nor a commit that can be read.',
    ),
  ];
}

export async function auditArc(arc: MeasuredArc, { root, gitDir }: Project, signal?: AbortSignal): Promise<Audit> {
  const settings = readSettings(root);
  const paths = gitDir ? arc.passes.flatMap(({ changes }) => changes.map(({ path }) => path)) : [];
  const rules = fileRules(settings, await generatedAmong({ root, signal }, paths));
  const measured = measure(arc.passes, rules);
  const { iterations } = measured;
  const { unpricedModels = [] } = arc;

  // What a running iteration has touched so far must not tip the type, and through it the verdict.
  const settled = iterations.filter(({ status }) => status !== 'running');
  const [first, last] = [settled[0], settled.at(-1)];
  const classification = classify(measured.files, rules, {
    where: first && last && span(first.iteration, last.iteration),
    fixedType: settings.type,
  });
  const type = classification.arc_type;
  const steps = toSteps(iterations);
  const { series, maximize = false } = arc;
  const judgement = series
    ? judgeMetric(series, maximize)
    : judge(type, steps, validatorUse(arc, measured.validators, iterations, steps));
  const pace = paceOf(arc);
  const silence = silenceOf(arc, pace, series?.loggedAt);
  const totals = totalsOf(iterations, pace.perDay, unpricedModels);
  const unpriced = unpricedModels.map(
    (model) => `${model} is unpriced in the table of ${PRICES_DATE}. Add it under "prices" in .stoa.json.`,
  );
  return {
    id: arc.id,
    auditedAt: timestamp(),
    loop: arc.loop,
    classification,
    iterations,
    steps,
    totals,
    judgement,
    metric: series && summarise(series, maximize),
    series,
    ended: silence !== undefined,
    advice: advise({ arc, judgement, pace, silence, byMetric: series !== undefined, last: steps.at(-1), iterations }),
    signals: signalsOf({ ...measured, arc, type, steps, pace, totals }).filter(
      ({ kind }) => !series || !BY_LINES.has(kind),
    ),
    notes: [...passNotes(arc.passes), ...unpriced, ...arc.notes],
  };
}
