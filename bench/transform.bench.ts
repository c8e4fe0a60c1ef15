// The transform validators on real code: each file of each checkout in `--repos FOLDER` is offered as its own port,
// whole and cut short. Files that are broken on purpose, as fixtures are, count as refused.
import { join } from 'node:path';
import { classifyPath, findTestCases, listPaths, readSource } from '../mcp-server/src/code/index.ts';
import { traceSymbols } from '../mcp-server/src/learn/modes/transform/parity.ts';
import { surfaceOf } from '../mcp-server/src/learn/modes/transform/symbols.ts';
import { canParse, findSyntaxFault } from '../mcp-server/src/learn/modes/transform/syntax.ts';
import { traceTests } from '../mcp-server/src/learn/modes/transform/test-parity.ts';
import { listFolder } from '../mcp-server/src/platform/files.ts';
import { option } from './measure.ts';

const NO_TABLE = { path: 'symbols.tsv', rows: [] };
const LEAST_LINES_TO_CUT = 20;

async function breaksParity(path: string, source: string, target: string): Promise<boolean> {
  const tests = classifyPath(path).role === 'test' ? await findTestCases(path, source) : null;
  const { problems } = tests
    ? traceTests(tests, [{ path, text: target, tests: await findTestCases(path, target) }], NO_TABLE)
    : traceSymbols((await surfaceOf(path, source)).symbols, [{ path, ...(await surfaceOf(path, target)) }], NO_TABLE);
  return problems.length > 0;
}

async function measure(root: string): Promise<Record<string, number>> {
  const counts = { files: 0, doubted: 0, refused: 0, code: 0, tests: 0, falseParity: 0, cut: 0, caught: 0 };
  for (const { path } of (await listPaths(root, {})).files.filter((file) => canParse(file.path))) {
    const text = readSource(root, path) ?? '';
    const fault = await findSyntaxFault(path, text);
    counts.files++;
    if (fault) counts[fault.certain ? 'refused' : 'doubted']++;
    if (fault?.certain) console.log(`Refused ${path}:${fault.line}: ${fault.cause}`);
    const { isCode, role } = classifyPath(path);
    if (!isCode || fault?.certain) continue;
    counts.code++;
    if (role === 'test') counts.tests += (await findTestCases(path, text))?.length ?? 0;
    if (await breaksParity(path, text, text)) {
      counts.falseParity++;
      console.log(`False parity problem in ${path}`);
    }
    const lines = text.split('\n');
    if (lines.length < LEAST_LINES_TO_CUT) continue;
    const short = `${lines.slice(0, Math.floor(lines.length * 0.6)).join('\n')}\n`;
    counts.cut++;
    if ((await findSyntaxFault(path, short))?.certain || (await breaksParity(path, text, short))) counts.caught++;
  }
  return counts;
}

const folder = option('repos');
if (folder) {
  const rows: Record<string, Record<string, number>> = {};
  for (const name of listFolder(folder)) rows[name] = await measure(join(folder, name));
  console.table(rows);
} else console.log('Skipped: give --repos FOLDER, which holds checkouts.');
