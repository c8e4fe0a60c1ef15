// Whose work a failed command points at.
import { posix } from 'node:path';
import { tailsOf, withoutExtension } from '../../../code/files/path-math.ts';
import type { RunView } from '../../model/mode.ts';
import type { Entry } from '../../model/run.ts';
import { factsOf, importedEntries } from '../../queue/text/facts.ts';
import { openWork } from '../../queue/work/item.ts';
import { contractOf } from './contract.ts';
import { traceWork } from './validate.ts';

const FAULT = /error|fail|not ok|panic|exception|assert|expected|[✗✖×✕]|:\d+|\(\d+,\d+\)|, line \d+/i;
const ALL_WELL = /^\s*(ok\b|[✓✔√>$]|PASS\b|# Subtest)|\.\.\. ok$|\bPASSED\b/;
// In a runner's own words, a shorter or plainer name would match by chance.
const DISTINCT_NAME = /[a-z][A-Z]|\w_\w/;

/** A build may move a file and change its extension, so a mention is matched by the end of its path. */
function namedIn(lines: string[], { run, manifest }: RunView): Entry[] {
  const byEnding = new Map<string, Set<Entry>>();
  for (const entry of manifest.entries) {
    for (const ending of entry.targets.map(withoutExtension).flatMap(tailsOf)) {
      byEnding.set(ending, (byEnding.get(ending) ?? new Set<Entry>()).add(entry));
    }
  }
  const { outputRoot } = contractOf(run);
  const mentions = lines.flatMap((line) => line.replaceAll('\\', '/').match(/[^\s:'"`(),]+\.\w{1,8}\b/g) ?? []);
  const named = mentions.flatMap((mention) => {
    const path = posix.normalize(mention);
    const isOutside = /(^|\/)(node_modules|site-packages)\//.test(path) || manifest.byPath(path) !== undefined;
    const endings = isOutside && !path.startsWith(`${outputRoot}/`) ? [] : tailsOf(withoutExtension(path));
    return [...(endings.map((ending) => byEnding.get(ending)).find(Boolean) ?? [])];
  });
  return [...new Set(named)];
}

async function bySymbol(lines: string[], view: RunView): Promise<Entry[]> {
  const text = lines.join('\n');
  const words = new Set(text.match(/[\w$]+/g));
  const called = new Set(text.match(/[\w$]+(?=\()/g));
  const found: Entry[] = [];
  for (const entry of view.manifest.entries) {
    const work = openWork(view, entry);
    const names = (work ? (await traceWork(work)).traced : []).map((each) => each.targetSymbol.replace(/.*\./, ''));
    const isDefinedHere = work && (await factsOf(entry, work.text))?.symbols.length !== 0;
    const isNamed = names.some((name) => called.has(name) || (DISTINCT_NAME.test(name) && words.has(name)));
    if (isNamed && isDefinedHere) found.push(entry);
  }
  return found;
}

async function underTest(test: Entry, view: RunView): Promise<Entry[]> {
  const work = openWork(view, test);
  return importedEntries(view.manifest, test, (work && (await factsOf(test, work.text)))?.imports ?? []);
}

/**
 * The entries whose targets the failure names, or else whose symbols. A failing test never comes back without
 * what it tests, or its worker could only weaken it.
 */
export async function findBlamed(output: string, view: RunView): Promise<Entry[]> {
  const lines = output.split('\n').filter((line) => line.length < 2000 && FAULT.test(line) && !ALL_WELL.test(line));
  const named = namedIn(lines, view);
  if (named.some(({ kind }) => kind !== 'test')) return named;
  const owners = await bySymbol(lines, view);
  const tested = owners.length > 0 ? [] : await Promise.all(named.map((test) => underTest(test, view)));
  return [...new Set([...named, ...owners, ...tested.flat()])];
}
