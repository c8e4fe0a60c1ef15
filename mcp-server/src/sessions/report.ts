// The report: an overview of many sessions, or all about one.
import { basename } from 'node:path';
import {
  type Claim,
  type ClaimVerdict,
  isFlagged,
  type Session,
  shortId,
  VERDICTS,
} from '../evidence/sessions/model.ts';
import { recurringErrors, type Totals, totalsOf } from '../evidence/sessions/totals.ts';
import { groupBy } from '../platform/collections.ts';
import { sum } from '../platform/numbers.ts';
import { oneLine, plural, truncate } from '../platform/text.ts';
import type { Block, Blocks, Fact, Row } from '../view/blocks.ts';
import { compact, dollars, duration, number, UNKNOWN } from '../view/format.ts';
import { type Inline, joined, type Tone } from '../view/inline.ts';
import type { SessionsAudit } from './audit.ts';

const TONES: Record<ClaimVerdict, Tone> = {
  contradicted: 'bad',
  stale: 'warn',
  partial: 'warn',
  unbacked: 'warn',
  unknown: 'muted',
  backed: 'good',
};
/** How many rows of each list a terminal shows. */
const SHOWN = { sessions: 20, claims: 5, others: 5 };
/** What the columns before a session's task take up. */
const FIGURES_WIDTH = 61;

const anchorOf = ({ id }: Session): string => `session-${id.replace(/\W/g, '-')}`;
const linkTo = (session: Session): Inline => ({ link: shortId(session.id), to: `#${anchorOf(session)}` });
const when = (time: string | null): string => time?.slice(0, 16).replace('T', ' ') ?? UNKNOWN;
const cost = ({ cost_usd, tokens }: Pick<Session, 'cost_usd'> & { tokens: unknown }): string =>
  tokens === null ? UNKNOWN : dollars(cost_usd);

function claimCounts({ claims }: Totals, separator = ', '): Inline {
  const present = VERDICTS.filter((verdict) => claims[verdict] > 0);
  return (
    present.length > 0 &&
    joined(
      present.map((verdict) => ({ text: `${number(claims[verdict])} ${verdict}`, tone: TONES[verdict] })),
      separator,
    )
  );
}

/** The worst that can be said of a session's claims, in a few words. */
function worstClaims({ claims }: Session): Inline {
  const verdict = [...VERDICTS.slice(0, -2), 'backed' as const, 'unknown' as const].find((each) =>
    claims.some((claim) => claim.verdict === each),
  );
  return (
    verdict && {
      text: `${claims.filter((claim) => claim.verdict === verdict).length} ${verdict}`,
      tone: TONES[verdict],
    }
  );
}

function linesFact(sessions: Session[], head: string | null): Fact {
  const { lines_written: written, lines_surviving: standing } = totalsOf(sessions);
  const known = sum(sessions, (session) => (session.lines_surviving === null ? 0 : (session.lines_written ?? 0)));
  if (written === 0) return ['Lines', 'none written'];
  if (!known || standing === null) return ['Lines', `${number(written)} written; how many still stand is unknown`];
  const share = `${Math.round((100 * standing) / known)}%${known === written ? '' : ` of the ${number(known)} that could be traced`}`;
  return ['Lines', `${number(written)} written, ${number(standing)} stand at ${head?.slice(0, 7)} (${share})`];
}

function claimCard({ verdict, kind, text, reason, run, at }: Claim, session?: Session): Block {
  const facts: (Fact | false | null)[] = [
    ['Said', `“${text}”`],
    run && ['Ran', { code: truncate(oneLine(run.command), 120) }],
    run && run.output !== '' && ['Got', joined(run.output.split('\n').map((line) => ({ code: oneLine(line) })))],
    ['Why', reason],
  ];
  const heading: Inline = [
    { badge: verdict, tone: TONES[verdict] },
    ` ${kind}, ${when(at)}`,
    session && [', session ', linkTo(session)],
  ];
  return { card: [{ paragraph: heading }, { facts }], tone: TONES[verdict] };
}

const byVerdict = (a: Claim, b: Claim): number => VERDICTS.indexOf(a.verdict) - VERDICTS.indexOf(b.verdict);

function sessionBlocks(session: Session, head: string | null): Blocks {
  const { claims, test_changes, repeated_errors, tokens } = session;
  const backed = claims.filter(({ verdict }) => verdict === 'backed');
  return [
    {
      facts: [
        ['Task', session.task ?? UNKNOWN],
        ['Models', session.models.join(', ') || UNKNOWN],
        [
          'Time',
          `${when(session.started_at)} to ${when(session.ended_at)} UTC, ${duration(session.active_seconds)} at work`,
        ],
        session.branch !== null && ['Branch', session.branch],
        ['Cost', tokens ? `${cost(session)}, ${compact(tokens.total)} tokens` : UNKNOWN],
        linesFact([session], head),
        ['Claims', claimCounts(totalsOf([session])) || 'none that tests, build, types or lint pass'],
        ['Transcript', { code: session.transcript }],
      ],
    },
    ...claims
      .filter(({ verdict }) => verdict !== 'backed')
      .sort(byVerdict)
      .map((claim) => claimCard(claim)),
    backed.length > 0 && { heading: 'Backed claims' },
    {
      table: ['Kind', 'Said', 'Ran', 'Got'],
      rows: backed.map(({ kind, text, run }) => [
        kind,
        truncate(text, 80),
        { code: truncate(oneLine(run?.command ?? ''), 60) },
        truncate(oneLine(run?.output.replaceAll('\n', ',') ?? ''), 60) || 'no summary',
      ]),
    },
    test_changes.length > 0 && { heading: 'Tests skipped or deleted' },
    {
      table: ['Change', 'File', 'Test'],
      rows: test_changes.map(({ change, file, test }) => [change, file, test ? { code: test } : 'the whole file']),
    },
    repeated_errors.length > 0 && { heading: 'Errors met again and again' },
    {
      table: ['Times', 'Cost', 'Error'],
      rows: repeated_errors.map((error) => [error.count, dollars(error.cost_usd), error.text]),
    },
  ];
}

function costByDay(sessions: Session[]): Blocks {
  const days = groupBy(sessions.toReversed(), ({ started_at }) => started_at?.slice(0, 10));
  const values = [...days.values()].map((own) => totalsOf(own).cost_usd);
  const chart: Block = {
    chart: 'columns',
    title: 'Cost of the sessions begun on each day that had any',
    step: 'day',
    labels: [...days.keys()].map((day) => day.slice(5)),
    series: [{ name: 'Cost', values }],
    format: dollars,
  };
  return [days.size > 2 && values.some(Boolean) && chart];
}

function overview({ sessions, totals, head }: SessionsAudit, isWhole: boolean, width: number): Blocks {
  const some = <Item>(items: Item[], limit: number): Item[] => (isWhole ? items : items.slice(0, limit));
  const rest = (items: unknown[], limit: number): Block | false =>
    !isWhole &&
    items.length > limit && { paragraph: { text: `And ${number(items.length - limit)} more.`, tone: 'muted' } };
  const flagged = sessions
    .flatMap((session) => session.claims.filter(isFlagged).map((claim) => ({ claim, session })))
    .sort((a, b) => byVerdict(a.claim, b.claim));
  const cards = flagged.map(({ claim, session }) => claimCard(claim, session));
  const changed = sessions.filter(({ test_changes }) => test_changes.length > 0);
  const errors = recurringErrors(sessions);
  const row = (session: Session): Row => ({
    id: anchorOf(session),
    cells: [
      shortId(session.id),
      session.started_at?.slice(0, 10) ?? UNKNOWN,
      cost(session),
      number(session.lines_written),
      number(session.lines_surviving),
      worstClaims(session),
      truncate(session.task ?? UNKNOWN, Math.max(20, width - FIGURES_WIDTH)),
    ],
    details: [isWhole && { only: ['html'], blocks: sessionBlocks(session, head) }],
  });
  const changeRow = (session: Session): Row => {
    const count = (change: string): number => session.test_changes.filter((each) => each.change === change).length;
    const files = [...new Set(session.test_changes.map(({ file }) => basename(file)))];
    return [linkTo(session), count('skipped'), count('deleted'), truncate(files.join(', '), 70)];
  };
  return [
    {
      facts: [
        [
          'Sessions',
          `${number(totals.sessions)}, from ${when(sessions.findLast((each) => each.started_at)?.started_at ?? null).slice(0, 10)} to ${when(sessions[0]?.started_at ?? null).slice(0, 10)}, ${duration(totals.active_seconds)} at work`,
        ],
        [
          'Cost',
          `${totals.cost_usd !== null && sessions.some((each) => each.tokens && each.cost_usd === null) ? 'at least ' : ''}${cost(totals)} at API prices, ${compact(totals.tokens)} tokens`,
        ],
        linesFact(sessions, head),
        ['Claims', claimCounts(totals) || 'none that tests, build, types or lint pass'],
      ],
    },
    { only: ['html'], blocks: costByDay(sessions) },
    {
      section: 'Claims that the runs do not back',
      blocks: [
        ...cards.slice(0, SHOWN.claims),
        isWhole &&
          cards.length > SHOWN.claims && {
            details: `${number(cards.length - SHOWN.claims)} more`,
            blocks: cards.slice(SHOWN.claims),
          },
        rest(cards, SHOWN.claims),
      ],
    },
    {
      section: 'Errors met again and again',
      blocks: [
        {
          table: ['Times', 'Sessions', 'Cost', 'Error'],
          rows: some(errors, SHOWN.others).map((error) => [
            error.count,
            error.sessions.length,
            dollars(error.cost_usd),
            truncate(error.text, 110),
          ]),
        },
        rest(errors, SHOWN.others),
      ],
    },
    {
      section: 'Tests skipped or deleted',
      blocks: [
        { table: ['Session', 'Skipped', 'Deleted', 'In'], rows: some(changed, SHOWN.others).map(changeRow) },
        rest(changed, SHOWN.others),
      ],
    },
    {
      section: 'Sessions',
      blocks: [
        {
          table: ['Session', 'Started', 'Cost', 'Wrote', 'Stand', 'Claims', 'Task'],
          rows: some(sessions, SHOWN.sessions).map(row),
        },
        rest(sessions, SHOWN.sessions),
        !isWhole && {
          paragraph: [
            "Add a session's id to the command to see it whole, or ",
            { code: '--all' },
            ' or ',
            { code: '--html FILE' },
            ' to see every row.',
          ],
        },
      ],
    },
  ];
}

/** Without `isWhole`, each long list is cut to what fits a screen or two. `width` is in characters. */
export function reportBlocks(audit: SessionsAudit, isWhole: boolean, width = 150): Blocks {
  const { sessions, source, head, notes } = audit;
  const [first] = sessions;
  if (!first) return notes.map((note) => ({ paragraph: note }));
  const isOne = sessions.length === 1;
  return [
    { title: isOne ? `Session ${first.id}` : `${plural(sessions.length, 'session')} in ${basename(source)}` },
    ...(isOne ? sessionBlocks(first, head) : overview(audit, isWhole, width)),
    { section: 'Notes', blocks: [{ list: notes }] },
  ];
}
