// Which tests failed, from the output of node:test, vitest, jest, mocha, pytest, unittest, go test and cargo.
import { fileURLToPath } from 'node:url';
import { printable } from '../platform/text.ts';

export interface FailedTest {
  /** Its own title, without its suites. For a file that did not load, the file. */
  name: string;
  /** As the runner prints it: absolute, or from where it ran. Go gives only the file's name. */
  file?: string;
  /** Where in `file` it failed, or else where it is declared. */
  line?: number;
  message?: string;
}

/** A line that opens a failure's report, and the lines up to the next such line. */
interface Report {
  match: (string | undefined)[];
  body: string[];
  /** All the output's lines, and the place of the opening line among them. */
  lines: string[];
  at: number;
}
type Place = Pick<FailedTest, 'file' | 'line'>;

const LONGEST_LINE = 1000;
const LONGEST_REPORT = 200;
const MOST_TESTS = 1000;
const JS_FRAME = /(?:\(|at |❯ (?:\S+ )?|^\s+)((?:file:\/\/)?(?:[A-Z]:)?[^():]+\.[cm]?[jt]sx?):(\d+):\d+\)?(?: \{)?$/;
const NOT_OURS = /node_modules|site-packages|[\\/]lib[\\/]python/;

function placesIn(lines: string[], pattern: RegExp): Place[] {
  return lines.flatMap((text) => {
    const [, file, line] = pattern.exec(text) ?? [];
    if (!file || NOT_OURS.test(file)) return [];
    return {
      file: /^file:\/\/\//.test(file) && !/%(?![\da-f]{2})|%2f/i.test(file) ? fileURLToPath(file) : file.trim(),
      line: Number(line),
    };
  });
}

/** The outermost frame in `file`, which is the test's own line and not a helper's. */
function placeWithin(file: string | undefined, body: string[], frames = JS_FRAME, fallback?: Place): Place {
  const line = placesIn(body, frames).findLast((place) => file && place.file?.endsWith(file))?.line;
  return { file, line: line ?? fallback?.line };
}

const firstText = (lines: string[]): string | undefined => lines.find((line) => line.trim())?.trim();
const captured = (lines: string[], pattern: RegExp): string | undefined =>
  lines.map((line) => pattern.exec(line)?.[1]).find(Boolean);

function tap({ match, body }: Report): FailedTest | null {
  const end = body.findIndex((line) => /^\s*(\.\.\.$|ok \d)/.test(line));
  const own = end < 0 ? body : body.slice(0, end);
  if (/ # (TODO|SKIP)\b/i.test(match[0] ?? '') || own.some((line) => line.includes("'subtestsFailed'"))) return null;
  const [declared] = placesIn(own, /^\s*location: '(.+):(\d+):\d+'/);
  const error = own.findIndex((line) => /^\s*error: /.test(line));
  const short = own[error]?.replace(/^\s*error: '?|'$/g, '');
  return {
    name: (match[1] ?? '').replace(/\\([#\\])/g, '$1'),
    ...placeWithin(declared?.file, own, JS_FRAME, declared),
    message: short === '|-' ? firstText(own.slice(error + 1)) : short,
  };
}

function nodeSpec({ match: [, file, line], body: [title = '', ...body] }: Report): FailedTest | null {
  const name = /^✖ (.*) \([\d.]+ms\)$/.exec(title)?.[1];
  if (!name) return null;
  return { name, ...placeWithin(file, body, JS_FRAME, { line: Number(line) }), message: firstText(body) };
}

function vitest({ match: [, file = '', titles], body }: Report): FailedTest {
  return { name: titles?.split(' > ').at(-1) ?? file, ...placeWithin(file, body), message: firstText(body) };
}

function jest({ match: [, titles = ''], body, lines, at }: Report): FailedTest | null {
  const heading = lines.findLast((line, index) => index < at && /^ ?(FAIL|PASS) /.test(line)) ?? '';
  const file = /^ ?FAIL .*?(?:\.\/)?(\S+\.\w+)(?: \(.*\))?$/.exec(heading)?.[1];
  if (!file || titles === 'Console') return null;
  const name = titles === 'Test suite failed to run' ? file : (titles.split(' › ').at(-1) ?? titles);
  return { name, ...placeWithin(file, body), message: firstText(body) };
}

function mocha({ match: [, first = ''], body, lines, at }: Report): FailedTest | null {
  if (!lines.some((line, index) => index < at && /^ {2}\d+ failing$/.test(line))) return null;
  const titles = [first, ...body];
  const last = titles.findIndex((line) => line.endsWith(':'));
  const name = titles[last]?.trim().slice(0, -1);
  return name ? { name, ...placesIn(body, JS_FRAME).at(-1), message: firstText(body.slice(last)) } : null;
}

function pytest({ match: [, file = '', id, message], lines }: Report): FailedTest {
  const heading = lines.findIndex((line) => line.startsWith('_') && line.includes(` ${id?.replaceAll('::', '.')} _`));
  const [place] = placesIn(heading < 0 ? [] : lines.slice(heading, heading + LONGEST_REPORT), /^(\S+\.py):(\d+): /);
  const name = id?.replace(/^(\w+::)+/, '') ?? file;
  return { name, file, line: place?.file === file ? place.line : undefined, message };
}

function unittest({ match: [, name = ''], body }: Report): FailedTest {
  const message = captured(body, /^([\w.]*(?:Error|Exception)\b.*)/);
  return { name, ...placesIn(body, /^\s+File "(.+)", line (\d+)/)[0], message };
}

function go({ match: [, name = ''], body, lines, at }: Report): FailedTest | null {
  if (lines.some((line) => line.includes(`--- FAIL: ${name}/`))) return null;
  // With -v, a test's messages come after its RUN line and before its result.
  const run = lines.findLastIndex((line, index) => index < at && line === `=== RUN   ${name}`);
  const said = (run < 0 ? body : lines.slice(run, at)).filter((line) => /_test\.go:\d+/.test(line));
  return { name, ...placesIn(said, /(\S+_test\.go):(\d+)/)[0], message: captured(said, /_test\.go:\d+: (.+)/) };
}

function cargo({ match: [, path = ''], body }: Report): FailedTest {
  const panic = body.findIndex((line) => line.includes(' panicked at '));
  const [place] = placesIn(body, /panicked at (?:'.*', )?(\S+\.rs):(\d+)/);
  return { name: path.split('::').at(-1) ?? path, ...place, message: firstText(body.slice(panic + 1)) };
}

const READERS: [opening: RegExp, read: (report: Report) => FailedTest | null][] = [
  [/^\s*not ok \d+ (?:- )?(.+)$/, tap],
  [/^test at (.+):(\d+):\d+$/, nodeSpec],
  [/^ FAIL {2}(?:\|[^|]+\| | \S+ {2})?(.+?)(?: > (.+)| \[ .+ \])$/, vitest],
  [/^ {2}● (.+)$/, jest],
  [/^ {2}\d+\) (.+)$/, mocha],
  [/^(?:FAILED|ERROR) (\S+\.py)(?:::([\w:]+(?:\[.*?\])?))?(?: - (.*))?$/, pytest],
  [/^(?:FAIL|ERROR): (\S+) \([\w.]+\)/, unittest],
  [/^\s*--- FAIL: (\S+) /, go],
  [/^---- (.+) stdout ----$/, cargo],
];

/** The first 1,000 failed tests, in the order printed. Suites that failed only through their tests are left out. */
export function readFailedTests(output: string): FailedTest[] {
  const lines = printable(output)
    .split('\n')
    .filter((line) => line.length <= LONGEST_LINE);
  const tests = READERS.flatMap(([opening, read]) => {
    const starts = lines.flatMap((line, at) => (opening.test(line) ? at : [])).slice(0, MOST_TESTS);
    return starts.flatMap((at, index) => {
      const body = lines.slice(at + 1, Math.min(starts[index + 1] ?? lines.length, at + LONGEST_REPORT));
      return read({ match: opening.exec(lines[at] ?? '') ?? [], body, lines, at }) ?? [];
    });
  });
  // Jest prints each failure a second time in its summary.
  return [...new Map(tests.map((test) => [`${test.file}:${test.line}:${test.name}`, test])).values()];
}
