// Checks a claim that code is unused against a search of the whole project.
import { type CodeSymbol, explainFile, findUsage, isAnalysed, type Reference } from '../../code/index.ts';
import { Refusal } from '../../platform/errors.ts';
import { escapeRegExp } from '../../platform/text.ts';
import type { Finding } from '../model/schema/findings.ts';
import type { Cited } from './citation.ts';
import { usersOutside } from './outside-uses.ts';
import type { Analysis, Sources } from './sources.ts';
import { callsCitedUnused, callsFileUnused, callsUnused, isAboutLocalCode, namesCalledUnused } from './wording.ts';

export type Proof = Pick<Finding, 'symbol' | 'mentions' | 'checks'> & { confirmed?: boolean };

interface Claim {
  ghost: boolean;
  description: string;
  symbol?: string;
  /** Other auditors file stubs and leftovers as ghost code too, so only their words can call a declaration unused. */
  loose?: boolean;
}

const SHOWN_REFERENCES = 8;
const KEPT_MENTIONS = 20;
const NAME_IT =
  'Quote a declaration and give `symbol`, or say that the file is never imported. Inside live code, say what is dead: a parameter, variable, import or branch, or commented-out code.';

const fullName = ({ parent, name }: CodeSymbol): string => (parent ? `${parent}.${name}` : name);

const isLive = ({ context }: Reference): boolean => context === 'product' || context === 'manifest';

function refuseUsed(name: string, references: Pick<Reference, 'file' | 'line' | 'text'>[]): never {
  const shown = references.slice(0, SHOWN_REFERENCES).map(({ file, line, text }) => `${file}:${line}: ${text}`);
  const more = references.length > shown.length ? `\nand ${references.length - shown.length} more` : '';
  throw new Refusal(`${name} is not unused. It is used at:\n${shown.join('\n')}${more}`);
}

async function checkSymbol({ codebase, reachability }: Analysis, file: string, name: string): Promise<Proof> {
  const { references, keptBecause } = await findUsage(codebase, reachability, { name, file });
  const live = references.filter(isLive);
  if (live.length > 0) refuseUsed(name, live);
  if (keptBecause) throw new Refusal(`${name} cannot be called unused: ${keptBecause.replace(/\.$/, '')}.`);
  return {
    symbol: name,
    confirmed: true,
    checks: [`No reachable product code or manifest refers to ${name}.`],
    mentions:
      references.length > 0 ? references.slice(0, KEPT_MENTIONS).map(({ file, line }) => ({ file, line })) : undefined,
  };
}

function checkFile({ codebase, reachability }: Analysis, file: string): Proof {
  const { status, reason, chain, importers } = explainFile(codebase, reachability, file);
  if (status === 'orphaned') {
    const mentions = importers.slice(0, KEPT_MENTIONS).map((importer) => ({
      file: importer,
      line: codebase.edges.get(importer)?.find(({ to }) => to === file)?.line ?? 1,
    }));
    return {
      confirmed: true,
      checks: ['No entry point leads to this file.'],
      mentions: mentions.length > 0 ? mentions : undefined,
    };
  }
  if (status === 'not_analysed') return { checks: ['References to this file were not analysed.'] };
  const path = chain.length > 1 ? ` (${chain.map((step) => step.file).join(' → ')})` : '';
  throw new Refusal(`${file} cannot be called unused. It is ${status}: ${reason}${path}.`);
}

/** In a language that is not parsed, any other product line that holds the name counts as a use. */
async function checkByText(sources: Sources, cited: Cited, name: string): Promise<Proof> {
  const word = new RegExp(`(?<![\\w$-])${escapeRegExp(name.split(/\.|::/).at(-1) || name)}(?![\\w$])`);
  if (!word.test(cited.text)) throw new Refusal(`${cited.file} does not hold ${name}. Cite its declaration.`);
  const searched = (await sources.listing()).files.filter(
    ({ role, secret }) => !secret && ['source', 'infrastructure'].includes(role),
  );
  const references = searched.flatMap(({ path }) =>
    sources
      .scan(path)
      .split('\n')
      .flatMap((text, index) =>
        word.test(text) ? { file: path, line: index + 1, text: text.trim().slice(0, 160) } : [],
      )
      .filter(({ line }) => path !== cited.file || line < cited.line || line > cited.endLine),
  );
  if (references.length > 0) refuseUsed(name, references);
  return { symbol: name, checks: [`A text search found no other use of ${name}; its language is not parsed.`] };
}

/** For a name with no place: refuses if every symbol of that name has a caller. */
export async function requireNoCaller(sources: Sources, name: string): Promise<void> {
  const { codebase, reachability } = await sources.analysis();
  const homes = [...codebase.outlines].filter(([, { symbols }]) =>
    symbols.some((each) => [each.name, fullName(each)].includes(name)),
  );
  let callers: Reference[] = [];
  for (const [file] of homes) {
    callers = (await findUsage(codebase, reachability, { name, file })).references.filter(isLive);
    if (callers.length === 0) return;
  }
  if (callers.length > 0) refuseUsed(name, callers);
}

/** The file's symbols that a claim is about: those that it names, else the one that it cites. */
function subjectsOf(symbols: CodeSymbol[], cited: Cited, names: string[], meansCited: boolean): CodeSymbol[] {
  const around = ({ line, endLine }: CodeSymbol): boolean => line <= cited.line && cited.line <= endLine;
  const named = names.flatMap((name) => {
    const all = symbols.filter((each) => each.name === name || fullName(each) === name.replace('::', '.'));
    return all.some(around) ? all.filter(around) : all.slice(0, 1);
  });
  if (named.length > 0 || !meansCited) return [...new Set(named)];
  return symbols.filter(({ nameLine }) => cited.line <= nameLine && nameLine <= cited.endLine).slice(0, 1);
}

/** A finding may cite an import or a mention of what it calls unused. */
function refuseDeclaredElsewhere({ codebase }: Analysis, cited: Cited, names: string[]): void {
  for (const name of names) {
    const home = [...codebase.outlines].find(([, { symbols }]) => symbols.some((each) => each.name === name));
    if (home) throw new Refusal(`${name} is declared in ${home[0]}, not in ${cited.file}. Cite its declaration.`);
  }
}

async function checkInside(
  sources: Sources,
  cited: Cited,
  { ghost, description, symbol: given, loose }: Claim,
): Promise<Proof> {
  const called = namesCalledUnused(description);
  const local = isAboutLocalCode(description);
  const needsProof = callsCitedUnused(description) || (ghost && !local && !loose);
  const saysDead = needsProof || (ghost && !local && callsUnused(description));
  const symbol = ghost && !local ? given?.replace(/\(\)$/, '') : undefined;
  const wholeFile = ghost && !local && callsFileUnused(description);
  if (!saysDead && !symbol && !wholeFile && called.length === 0) return {};
  if (!isAnalysed(cited.file)) {
    const name = symbol ?? called.find((each) => cited.text.includes(each));
    if (name) return checkByText(sources, cited, name);
    if (wholeFile) return checkFile(await sources.analysis(), cited.file);
    if (needsProof) throw new Refusal(`Nothing was named that a search could check. ${NAME_IT}`);
    return {};
  }
  const analysis = await sources.analysis();
  const outline = analysis.codebase.outlines.get(cited.file);
  const names = symbol ? [symbol, ...called] : called;
  const subjects = subjectsOf(outline?.symbols ?? [], cited, names, saysDead && !symbol && !wholeFile);
  if (outline?.clean === false && (saysDead || subjects.length > 0)) {
    throw new Refusal(
      `${cited.file} did not parse cleanly (line ${outline.errorLine}), so nothing in it can be proved dead.`,
    );
  }
  const proofs: Proof[] = [];
  for (const subject of subjects) proofs.push(await checkSymbol(analysis, cited.file, fullName(subject)));
  if (proofs[0]) return { ...proofs[0], confirmed: ghost, checks: proofs.flatMap(({ checks }) => checks ?? []) };
  if (wholeFile || (ghost && analysis.reachability.files.get(cited.file)?.status === 'orphaned'))
    return checkFile(analysis, cited.file);
  refuseDeclaredElsewhere(
    analysis,
    cited,
    names.filter((name) => name === symbol || description.includes(`\`${name}`)),
  );
  if (!needsProof) return {};
  const where = symbol
    ? `${symbol} is not a declaration of ${cited.file}`
    : `${cited.file}:${cited.line} declares nothing`;
  throw new Refusal(`${where} whose uses can be traced, so it cannot be proved unused. ${NAME_IT}`);
}

/** Refuses a claim of "unused" that the project contradicts or cannot prove. Any other claim passes. */
export async function checkUnused(sources: Sources, cited: Cited, claim: Claim): Promise<Proof> {
  const proof = await checkInside(sources, cited, claim);
  const users = proof.checks ? await usersOutside(sources.root, cited.file, proof.symbol) : [];
  if (users.length === 0) return proof;
  throw new Refusal(
    `${proof.symbol ?? cited.file} cannot be called unused. Outside the audited folder, it is named in ${users.slice(0, SHOWN_REFERENCES).join(', ')}.`,
  );
}
