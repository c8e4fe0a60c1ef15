// The source files that a loop edited, parsed before and after, without their inline tests.
import { classifyPath, isTestCode } from '../../../code/index.ts';
import { blank } from '../../../code/languages/syntax.ts';
import type { Check } from '../check/check.ts';
import type { EditedFile } from '../check/snapshot.ts';
import { inlineTestsIn } from '../syntax/inline-tests.ts';
import { applyEdits, isComment, isDocString, parse, type Syntax } from '../syntax/tree.ts';

export interface ParsedEdit extends EditedFile {
  old: Syntax | undefined;
  now: Syntax | undefined;
}

/** Comments and tests are blanked, so that lines keep their numbers. */
async function parseWork(path: string, text: string | undefined): Promise<Syntax | undefined> {
  const root = await parse(path, text);
  if (!root) return undefined;
  const hidden = [...inlineTestsIn(root), ...root.all().filter((node) => isComment(node) || isDocString(node))];
  const edits = hidden.map(({ start, end }) => {
    const filler = blank(root.source.slice(start, end));
    return {
      start,
      end,
      text: root.type === 'module' && root.source[start] !== '#' ? `""${filler.replaceAll(' ', '')}` : filler,
    };
  });
  return edits.length > 0 ? parse(path, applyEdits(root.source, edits)) : root;
}

export async function parseEdits(check: Check, edited: EditedFile[]): Promise<ParsedEdit[]> {
  const parsed: ParsedEdit[] = [];
  for (const file of edited) {
    const { path, before, after } = file;
    const { isCode, role } = classifyPath(path);
    const isWork =
      !check.kindOf(path) && !check.mayEdit(path) && !(check.runsCode && !check.has('types') && isTestCode(path));
    // A new data file may be a lookup table, and is read as one.
    if (isWork && role === 'data' && before === undefined && path.endsWith('.json')) {
      parsed.push({ ...file, old: undefined, now: await parse('table.js', `(${after})[key]`) });
    }
    if (!isCode || role === 'generated' || !isWork) continue;
    parsed.push({ ...file, old: await parseWork(path, before), now: await parseWork(path, after) });
  }
  return parsed;
}
