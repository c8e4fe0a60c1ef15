// Symbol parity: each export of a source is found in its targets, or explained by the worker's table.

import { append } from '../../../platform/collections.ts';
import type { Problem } from '../../model/run.ts';
import { fold, type Kind, type Offered, qualified, type Surface } from './symbols.ts';

/** One row of a worker's table. An empty `targetSymbol` drops the symbol. */
export interface Declared {
  line: number;
  sourceSymbol: string;
  targetSymbol: string;
  reason: string;
}

export interface Traced {
  sourceSymbol: string;
  /** Both are empty for a dropped symbol. */
  targetPath: string;
  targetSymbol: string;
  reason: string;
}

export interface Target extends Surface {
  path: string;
}

type Found = Pick<Traced, 'targetPath' | 'targetSymbol'> & Pick<Offered, 'kind'>;

const NO_REASON = /^\W*(n\/?a|none|todo|tbd|dropped|removed|skipped|not needed|unused)?\W*$/i;

/** The kinds of symbol that can stand in for each kind, with no explanation. */
const STAND_INS: Record<Kind, Kind[]> = {
  function: ['function', 'variable'],
  class: ['class', 'type', 'function', 'variable', 'collection'],
  type: ['type', 'class', 'variable', 'collection'],
  variable: ['variable', 'scalar', 'collection', 'function', 'class', 'type'],
  scalar: ['scalar', 'variable'],
  collection: ['collection', 'variable', 'type', 'class'],
};

export function hasReason({ reason }: Declared): boolean {
  return !NO_REASON.test(reason);
}

/** A row's reason excuses a change of kind, except to something that cannot be called in place of a function. */
function checkKind(symbol: Offered, found: Found, table: string, row?: Declared): Problem[] {
  const [was, is] = [symbol.kind, found.kind];
  if (!was || !is || STAND_INS[was].includes(is)) return [];
  const isExcusable = was !== 'function' || is === 'class';
  if (isExcusable && row && hasReason(row)) return [];
  const word = (kind: Kind): string => (kind === 'scalar' ? 'plain value' : kind);
  const remedy = `Port it as a ${word(was)}, or ${isExcusable ? 'give the reason for the change' : 'drop it with a reason'} in ${table}.`;
  const message = `\`${qualified(symbol)}\` is a ${word(was)} in the source, and \`${found.targetSymbol}\` in ${found.targetPath} is a ${word(is)}. ${remedy}`;
  return [{ kind: 'wrong_kind', path: found.targetPath, message }];
}

/** The targets' names. An exported symbol answers for one source symbol, unless the table says otherwise. */
class Finder {
  private readonly exported = new Map<string, Found[]>();
  private readonly words = new Map<Target, Map<string, string>>();
  private readonly taken = new Set<Found>();

  constructor(private readonly targets: Target[]) {
    for (const target of targets) {
      this.words.set(target, new Map([...target.words].map((word) => [fold(word), word])));
      for (const symbol of target.symbols) {
        const key = fold(qualified(symbol));
        const found = { targetPath: target.path, targetSymbol: qualified(symbol), kind: symbol.kind };
        append(this.exported, key, found);
      }
    }
  }

  private word(name: string, fits: (target: Target) => boolean): Found | undefined {
    for (const target of this.targets.filter(fits)) {
      const word = this.words.get(target)?.get(fold(name));
      if (word) return { targetPath: target.path, targetSymbol: word };
    }
    return undefined;
  }

  /** `rivals` are the source's other names: a target symbol that is spelled as one of them is theirs. */
  namesake(symbol: Offered, rivals: Set<string>): Found | undefined {
    const name = qualified(symbol);
    const free = this.exported.get(fold(name))?.filter((each) => !this.taken.has(each)) ?? [];
    const found =
      free.find(({ targetSymbol }) => targetSymbol === name) ?? free.find((each) => !rivals.has(each.targetSymbol));
    if (found) this.taken.add(found);
    const barrel = symbol.passedOn ? this.targets.find(({ passesAllOn }) => passesAllOn) : undefined;
    return (
      found ??
      this.word(symbol.name, ({ isOutlined }) => !isOutlined) ??
      (barrel && { targetPath: barrel.path, targetSymbol: '*' })
    );
  }

  /** Fields and an interface's members are in no outline, so `Owner.member` needs its owner and the name. */
  declared(name: string): Found | undefined {
    const exact = this.exported.get(fold(name))?.find(({ targetSymbol }) => targetSymbol === name);
    if (exact) return exact;
    const [owner = '', member = owner] = name.split(/\.(?=[^.]*$)/);
    const holds = ({ isOutlined, symbols, words }: Target): boolean =>
      words.has(member) && (!isOutlined || (member !== name && symbols.some((each) => qualified(each) === owner)));
    const target = this.targets.find(holds);
    return target && { targetPath: target.path, targetSymbol: name };
  }

  hidden(name: string): Found | undefined {
    return this.word(name, () => true);
  }
}

export function traceSymbols(
  source: Offered[],
  targets: Target[],
  table: { path: string; rows: Declared[] },
): { traced: Traced[]; problems: Problem[] } {
  const finder = new Finder(targets);
  const names = new Set(source.map(qualified));
  const rows = new Map(table.rows.map((row) => [row.sourceSymbol, row]));
  const traced = new Map<string, Traced>();
  const problems: Problem[] = [];
  const fault = (kind: string, { line }: Declared, message: string): void => {
    problems.push({ kind, path: table.path, line, message: `${table.path}: ${message}` });
  };
  for (const row of table.rows) {
    if (!names.has(row.sourceSymbol)) {
      fault('unknown_symbol', row, `the source exports no \`${row.sourceSymbol}\`. Mend or delete the row.`);
    } else if (rows.get(row.sourceSymbol) !== row) {
      fault('symbol_table', row, `\`${row.sourceSymbol}\` has two rows. Keep one.`);
    }
  }

  const follow = (symbol: Offered, row: Declared): void => {
    const { sourceSymbol, targetSymbol, reason } = row;
    const found = targetSymbol ? finder.declared(targetSymbol) : { targetPath: '', targetSymbol };
    if (!found) {
      fault('missing_symbol', row, `no target exports \`${targetSymbol}\`, which \`${sourceSymbol}\` is mapped to.`);
    } else if (!targetSymbol && !hasReason(row)) {
      fault('unexplained_drop', row, `\`${sourceSymbol}\` is dropped without a reason. Say why no caller needs it.`);
    } else {
      problems.push(...checkKind(symbol, found, table.path, row));
      traced.set(sourceSymbol, { sourceSymbol, ...found, reason });
    }
  };
  const search = (symbol: Offered): void => {
    const sourceSymbol = qualified(symbol);
    const owner = symbol.parent === undefined ? undefined : traced.get(symbol.parent);
    // A class's own problem, or the reason for its drop, stands for its methods too.
    if (symbol.parent && names.has(symbol.parent) && !owner?.targetSymbol) {
      if (owner) traced.set(sourceSymbol, { ...owner, sourceSymbol });
      return;
    }
    const found = finder.namesake({ ...symbol, parent: owner?.targetSymbol ?? symbol.parent }, names);
    if (found) {
      problems.push(...checkKind(symbol, found, table.path));
      traced.set(sourceSymbol, { sourceSymbol, ...found, reason: '' });
      return;
    }
    const near = finder.hidden(symbol.name);
    const hint = near ? ` ${near.targetPath} has the name \`${near.targetSymbol}\`, but exports no such symbol.` : '';
    problems.push({
      kind: 'unmapped_symbol',
      message: `\`${sourceSymbol}\`${symbol.line ? ` (source line ${symbol.line})` : ''} has no counterpart.${hint} Port and export it, or give its new name or the reason for dropping it in ${table.path}.`,
    });
  };
  for (const symbol of source.toSorted((a, b) => Number(!!a.parent) - Number(!!b.parent))) {
    const row = rows.get(qualified(symbol));
    if (row) follow(symbol, row);
    else search(symbol);
  }
  return { traced: [...names].flatMap((name) => traced.get(name) ?? []), problems };
}
