// The tests that a session skipped or deleted, and left so. These are facts: there may be good reasons for each.
import { isTestCode, testKindOf } from '../../code/files/tests.ts';
import { memoized } from '../../platform/collections.ts';
import type { TestChange } from './model.ts';
import { quoted } from './quoting.ts';

const TEST_NAME =
  /^.\s*(?:await )?(?:[xf]?(?:it|test)(?:\.\w+)*[( ]\s*(['"`])(.+?)\1|(?:async )?def (test\w*)|func (Test\w+)|(?:public )?void (test\w+))/;
const SKIPS =
  /\b(?:it|test|describe|suite|context|t|this)\.(?:skip|todo|fixme)\b|\b(?:xit|xdescribe|xtest)\s*\(|\bskip\s*:\s*(?:true|['"])|@(?:pytest\.mark\.(?:skip|xfail)|unittest\.(?:skip|expectedFailure)|Disabled|Ignore)|\b(?:pytest\.skip|skipTest)\(|#\[ignore|\bt\.Skip/;

function namesOn(sign: string, lines: string[]): string[] {
  return lines.flatMap((line, at) => {
    if (line[0] !== sign) return [];
    const inRust = /#\[(\w+::)?test\]|@Test\b/.test(lines[at - 1] ?? '') ? /(\w+)\(/.exec(line)?.[1] : undefined;
    return inRust ?? TEST_NAME.exec(line)?.slice(2).find(Boolean) ?? [];
  });
}

export class TestChanges {
  private readonly changes = new Map<string, TestChange>();
  /** Tests that the session wrote: to take one of those out again deletes nothing that was there. */
  private readonly added = new Set<string>();
  private readonly holdsTests = memoized((file) => file.endsWith('.rs') || isTestCode(file));

  edited(file: string, patch: string[][]): void {
    if (!this.holdsTests(file)) return;
    const lines = patch.flat();
    const [added, removed] = [namesOn('+', lines), namesOn('-', lines)];
    // As many added as removed is taken for renaming.
    const gone = removed.length > added.length ? removed.filter((name) => !added.includes(name)) : [];
    for (const name of gone.filter((each) => !this.added.has(each)))
      this.changes.set(`deleted ${name}`, { change: 'deleted', file, test: quoted(name, 160) });
    for (const name of added.filter((each) => !removed.includes(each))) {
      if (!this.changes.delete(`deleted ${name}`)) this.added.add(name);
    }
    const skipsOn = (sign: string): string[] =>
      lines.flatMap((line) =>
        line[0] === sign && SKIPS.test(line) && !/^.\s*(\/\/|# )/.test(line) ? line.slice(1).trim() : [],
      );
    const [skips, unskips] = [skipsOn('+'), skipsOn('-')];
    for (const line of unskips.filter((each) => !skips.includes(each))) this.changes.delete(`${file} ${line}`);
    for (const line of skips.filter((each) => !unskips.includes(each)))
      this.changes.set(`${file} ${line}`, { change: 'skipped', file, test: quoted(line, 160) });
  }

  removedFile(file: string): void {
    if (testKindOf(file) === 'test') this.changes.set(file, { change: 'deleted', file, test: null });
  }

  list(): TestChange[] {
    return [...this.changes.values()];
  }
}
