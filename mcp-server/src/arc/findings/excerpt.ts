import { copyOf, oneLine, printable } from '../../platform/text.ts';
import { changeIn, levelsIn, REMAINING, STEMS, takeFixed } from './phrases.ts';

const WORTH_KEEPING = new RegExp(`${STEMS}|fail|fix|patched|resolved|corrected|remain|→|->|=>`, 'gi');
// The digits of a position, as in `a.ts:12:3`, are no count, and most lines of a linter's output have no others.
const HAS_COUNT = /(?<![\d.]|\d:|\.\w{1,6}:)\d+(?!\d|:\d|\.\w)|\b(?:no|zero) /i;
/** Stands in an excerpt for output that speaks of a failure without counting any. */
export const TROUBLE = '(trouble)';

const SCANNED_CHARACTERS = 3000;
const KEPT_LINES = 40;
const KEPT_LINE_LENGTH = 400;

/** The lines of a text that may hold a count. Totals stand at its start or its end, so a long middle is not read. */
export function excerpt(text: string): string {
  const isLong = text.length > 2 * SCANNED_CHARACTERS;
  const ends = isLong
    ? `${text.slice(0, SCANNED_CHARACTERS).replace(/[^\n]{0,400}$/, '')}\n${text.slice(-SCANNED_CHARACTERS).replace(/^.{0,400}/, '')}`
    : text;
  const lines: string[] = [];
  let troubled = false;
  WORTH_KEEPING.lastIndex = 0;
  for (let match = WORTH_KEEPING.exec(ends); match; match = WORTH_KEEPING.exec(ends)) {
    const end = ends.indexOf('\n', match.index) + 1 || ends.length;
    const raw = ends.slice(
      Math.max(ends.lastIndexOf('\n', match.index) + 1, match.index - KEPT_LINE_LENGTH),
      Math.min(end, match.index + KEPT_LINE_LENGTH),
    );
    WORTH_KEEPING.lastIndex = end;
    const line = HAS_COUNT.test(raw) ? oneLine(printable(raw).replace(/[*`]/g, '')) : '';
    if (
      line &&
      (levelsIn(line).length > 0 || takeFixed(line).fixed !== undefined || changeIn(line) || REMAINING.test(line))
    )
      lines.push(line);
    else troubled ||= /error|fail|violation|warning/i.test(raw);
  }
  return copyOf([...lines.slice(-KEPT_LINES), ...(troubled ? [TROUBLE] : [])].join('\n'));
}
