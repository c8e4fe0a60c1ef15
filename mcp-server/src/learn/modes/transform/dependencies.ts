// Which sources a source builds on, and which tests belong to it.
import { posix } from 'node:path';
import { groupBy } from '../../../platform/collections.ts';
import type { Manifest, RunView, Work } from '../../model/mode.ts';
import { parentOf } from '../../model/paths.ts';
import type { Entry } from '../../model/run.ts';
import { factsOf, importedEntries } from '../../queue/text/facts.ts';
import { openWork } from '../../queue/work/item.ts';

// In these languages the files of one folder use each other with no import.
const SHARES_PACKAGE = /\.(go|java)$/;
const TEST_AFFIX = /^test[_-]|[._-](?:tests?|spec)$|(?<=[a-z\d])Tests?$/;

interface Graph {
  dependencies: Map<Entry, Entry[]>;
  /** For each folder, the files that declare each top-level name. */
  packages: Map<string, Map<string, { entry: Entry }[]>>;
  /** For each test that is named after a source, that source. */
  subjects: Map<Entry, Entry>;
  tests: Map<Entry, Entry[]>;
}

const graphs = new WeakMap<Manifest, Graph>();

const isTest = ({ kind }: Entry): boolean => kind === 'test';
const stemOf = ({ path }: Entry): string => posix.parse(path).name;

/** Among sources of one name, a test belongs to that whose folders it shares most of. */
function findSubjects({ entries }: Manifest): Map<Entry, Entry> {
  const byStem = groupBy(
    entries.filter((entry) => entry.kind === 'code'),
    stemOf,
  );
  const pairs = entries.filter(isTest).flatMap((test): [Entry, Entry][] => {
    const folders = new Set(test.path.split('/'));
    const nearness = ({ path }: Entry): number =>
      parentOf(path) === parentOf(test.path)
        ? Number.MAX_SAFE_INTEGER
        : path.split('/').filter((step) => folders.has(step)).length;
    const [subject] =
      byStem.get(stemOf(test).replace(TEST_AFFIX, ''))?.toSorted((a, b) => nearness(b) - nearness(a)) ?? [];
    return subject ? [[test, subject]] : [];
  });
  return new Map(pairs);
}

function graphOf(manifest: Manifest): Graph {
  const known = graphs.get(manifest);
  if (known) return known;
  const subjects = findSubjects(manifest);
  const graph: Graph = {
    dependencies: new Map(),
    packages: new Map(),
    subjects,
    tests: groupBy(subjects.keys(), (test) => subjects.get(test)),
  };
  graphs.set(manifest, graph);
  return graph;
}

async function namesInPackage(view: RunView, file: Entry): Promise<Map<string, { entry: Entry }[]>> {
  const { packages } = graphOf(view.manifest);
  const packageOf = ({ path }: Entry): string => `${parentOf(path)}${posix.extname(path)}`;
  const known = packages.get(packageOf(file));
  if (known) return known;
  const declared: { name: string; entry: Entry }[] = [];
  for (const entry of view.manifest.entries.filter((each) => packageOf(each) === packageOf(file))) {
    const work = openWork(view, entry);
    for (const { name, parent } of (work && (await factsOf(entry, work.text)))?.symbols ?? []) {
      if (!parent && !/^(init|main|_)$/.test(name)) declared.push({ name, entry });
    }
  }
  const names = groupBy(declared, ({ name }) => name);
  packages.set(packageOf(file), names);
  return names;
}

/** The sources that this one imports or names, and for a test the source that it is named after. */
export async function usedEntries(work: Work): Promise<Entry[]> {
  const { manifest, entry, text } = work;
  const { dependencies, subjects } = graphOf(manifest);
  const known = dependencies.get(entry);
  if (known) return known;
  const facts = await factsOf(entry, text);
  const names = facts && SHARES_PACKAGE.test(entry.path) ? await namesInPackage(work, entry) : undefined;
  const neighbours = names ? [...(facts?.identifiers ?? [])].flatMap((name) => names.get(name) ?? []) : [];
  const found = [
    subjects.get(entry) ?? [],
    importedEntries(manifest, entry, facts?.imports ?? []),
    neighbours.map((each) => each.entry),
  ];
  const used = [...new Set(found.flat())].filter((each) => each !== entry && (isTest(entry) || !isTest(each)));
  dependencies.set(entry, used);
  return used;
}

export function testsOf({ manifest, entry }: Work): readonly Entry[] {
  return graphOf(manifest).tests.get(entry) ?? [];
}

/** What a source uses, and the test helpers that its own tests use, since those tests go out with it. */
export async function dependenciesOf(work: Work): Promise<Entry[]> {
  const { subjects } = graphOf(work.manifest);
  const helpers: Entry[] = [];
  for (const test of testsOf(work)) {
    const opened = openWork(work, test);
    const used = opened ? await usedEntries(opened) : [];
    for (const helper of used.filter((each) => isTest(each) && !subjects.has(each))) {
      // A helper that builds on the product cannot go before it.
      const helperWork = openWork(work, helper);
      if (helperWork && (await usedEntries(helperWork)).every(isTest)) helpers.push(helper);
    }
  }
  return [...new Set([...(await usedEntries(work)), ...helpers])];
}
