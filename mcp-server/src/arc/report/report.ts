import { stoaCommand } from '../../platform/plugin-root.ts';
import { plural } from '../../platform/text.ts';
import type { Block, Blocks, Fact, Table } from '../../view/blocks.ts';
import type { Inline, Tone } from '../../view/inline.ts';
import { renderMarkdown } from '../../view/markdown/render.ts';
import type { Audit } from '../audit.ts';
import { chartsOf } from './charts.ts';
import { metricBlocks } from './metric.ts';
import { factsOf, leadOf, SIGNAL_TITLES } from './summary.ts';
import { narrowTables, sourcesTable, wideTable } from './tables.ts';

export interface ReportOptions {
  /** Every row, however long the arc. */
  all?: boolean;
  /** The text that each count of findings came from. */
  sources?: boolean;
}

const MAX_ROWS = 50;
const [FIRST_ROWS, LAST_ROWS] = [5, 20];
const MAX_NOTES = 20;
const CRON = /((?:[\d*](?:[\d*/,-]{0,200}[\d*])? ){4}[\d*](?:[\d*/,-]{0,200}[\d*])?)/;
const EFFECTIVE = 'eff.: effective lines, added plus removed, less bookkeeping and reverts.';
const TONES: Record<Audit['judgement']['verdict'], Tone> = {
  'still-runway': 'good',
  converging: 'warn',
  idle: 'warn',
  saturated: 'bad',
};

/** Text with any schedule in it as code, so that Markdown need not escape its stars. */
function text(plain: string): Inline {
  return plain.split(CRON).map((part, index) => (index % 2 ? { code: part } : part));
}

function shortTables(audit: Audit, { all }: ReportOptions): Blocks {
  const { iterations } = audit;
  if (iterations.length === 0) return [{ paragraph: 'It has not run yet.' }];
  const isCut = !all && iterations.length > MAX_ROWS;
  const shown = isCut ? [...iterations.slice(0, FIRST_ROWS), ...iterations.slice(-LAST_ROWS)] : iterations;
  const tables = narrowTables(audit, shown).map(({ table, rows }) => {
    const gap = table.map(() => '…');
    return { table, rows: isCut ? rows.toSpliced(FIRST_ROWS, 0, gap) : rows, padded: true };
  });
  const leftOut = plural(iterations.length - shown.length, 'row');
  return [
    ...tables,
    shown.some(({ loc_delta, loc_effective }) => loc_delta !== loc_effective) && {
      paragraph: EFFECTIVE,
      tone: 'muted',
    },
    isCut && {
      paragraph: [`${leftOut} left out; `, { code: stoaCommand('arc --all') }, ', with the same options, shows them.'],
      tone: 'muted',
    },
  ];
}

function collapsedIfLong(table: Table): Block {
  return table.rows.length > MAX_ROWS ? { details: `Show all ${table.rows.length} rows`, blocks: [table] } : table;
}

/** A page has room for every chart and row, and so leads with the verdict. Text ends with it, beside the prompt. */
export function reportBlocks(audit: Audit, options: ReportOptions = {}, isPage = false): Blocks {
  const { judgement, iterations, notes } = audit;
  const lead = leadOf(audit);
  const tone = TONES[judgement.verdict];
  const charts = chartsOf(audit);
  const sources = sourcesTable(options.sources || isPage ? iterations : []);
  const facts = { facts: factsOf(audit).map(([label, value]): Fact => [label, text(value)]) };
  const verdict = [{ badge: judgement.verdict, tone }, '. ', judgement.rationale];
  const advice = [{ badge: judgement.recommendation, tone }, '. ', text(audit.advice.text)];
  const signals = {
    section: 'Signals',
    blocks: [{ facts: audit.signals.map(({ kind, message }): Fact => [SIGNAL_TITLES[kind], text(message)]) }],
  };
  const metric = { section: 'Metric', blocks: metricBlocks(audit) };
  // A log alone tells nothing of lines or commits.
  const hasWork = audit.loop !== null || iterations.length > 0;
  const shownNotes = options.all ? notes : notes.slice(0, MAX_NOTES);
  const moreNotes = notes.length - shownNotes.length;

  const asText: Blocks = [
    facts,
    metric,
    hasWork && { section: 'Per-Iteration Table', blocks: shortTables(audit, options) },
    !audit.metric && {
      section: 'LOC-per-Iteration Trend (ASCII)',
      blocks: [iterations.length > 0 ? charts[0] : { source: 'no iterations' }],
    },
    options.sources && {
      section: 'Sources of the Findings',
      blocks: [sources.rows.length > 0 ? sources : { paragraph: 'No count of findings was seen.' }],
    },
    { section: 'Verdict', blocks: [{ paragraph: verdict }] },
    { section: 'Recommendation', blocks: [{ paragraph: advice }] },
    signals,
    {
      section: 'Notes',
      blocks: [{ list: [...shownNotes.map(text), moreNotes > 0 && `And ${moreNotes} more, which --all shows.`] }],
    },
  ];
  const asPage = (): Blocks => [
    { card: [{ heading: ['Verdict: ', verdict[0]] }, { paragraph: judgement.rationale }], tone },
    { card: [{ heading: ['Recommendation: ', advice[0]] }, { paragraph: text(audit.advice.text) }], tone },
    facts,
    metric,
    signals,
    { section: 'Trend', blocks: charts },
    iterations.length > 0 && {
      section: 'Iterations',
      blocks: [collapsedIfLong(wideTable(audit)), { paragraph: `${EFFECTIVE} ?: cannot be known.`, tone: 'muted' }],
    },
    { section: 'Sources of the findings', blocks: [collapsedIfLong(sources)] },
    { section: 'Notes', blocks: [{ list: notes.map(text) }] },
  ];
  return [
    { title: `Cron Arc Audit — ${audit.id}` },
    lead !== null && { paragraph: { strong: lead } },
    ...(isPage ? asPage() : asText),
  ];
}

export function markdownReport(audit: Audit, options?: ReportOptions): string {
  return `${renderMarkdown(reportBlocks(audit, options))}\n`;
}
