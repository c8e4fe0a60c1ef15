import { shortId } from '../../../evidence/sessions/model.ts';
import { plural, someOf, truncate } from '../../../platform/text.ts';
import type { Blocks } from '../../../view/blocks.ts';
import { dollars, number } from '../../../view/format.ts';
import { prose } from '../../../view/inline.ts';
import type { TranscriptsSummary } from '../../model/schema/process-evidence.ts';

const TABLED_SESSIONS = 15;

export function transcriptBlocks(summary: TranscriptsSummary): Blocks {
  const { session_count, cost_usd = null, lines_written = null, lines_surviving = null, sessions, claude_md } = summary;
  const claims = Object.entries(summary.claims).flatMap(([verdict, count]) => (count > 0 ? `${count} ${verdict}` : []));
  return [
    {
      paragraph: `Transcripts: ${plural(session_count, 'session')}, ${dollars(cost_usd)}. Lines written: ${number(lines_written)}, of which ${number(lines_surviving)} stand. Claims that a check passes: ${claims.join(', ') || 'none'}.`,
    },
    {
      table: ['Session', 'Model', 'Cost', 'Wrote', 'Stand', 'Task'],
      rows: sessions
        .slice(0, TABLED_SESSIONS)
        .map((each) => [
          shortId(each.id),
          each.model,
          dollars(each.cost_usd ?? null),
          number(each.lines_written ?? null),
          number(each.lines_surviving ?? null),
          truncate(each.task ?? '', 100),
        ]),
    },
    session_count > TABLED_SESSIONS && {
      paragraph: prose(`These ${TABLED_SESSIONS} left the most lines. \`stoa sessions\` shows all.`),
    },
    claude_md.length > 0 && { heading: 'Proposed lines for CLAUDE.md' },
    { list: claude_md.map(({ line, evidence_ids }) => [prose(line), ` (${someOf(evidence_ids)})`]) },
  ];
}
