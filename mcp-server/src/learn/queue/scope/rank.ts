// How well each file answers a few words. BM25 over three fields, then a share of its import neighbours' score.
import { sum } from '../../../platform/numbers.ts';

export interface Evidence {
  path: string;
  /** Below 1 for tests and prose, which mention a subject more often than they are it. */
  weight: number;
  symbols: string[];
  length: number;
  /** For each term, how often the text holds it. */
  mentions: number[];
}

export interface Term {
  word: string;
  stem: string;
}

export interface Candidate {
  source_path: string;
  matched_signal: string;
  confidence: number;
}

const STOP_WORDS = new Set(
  'a an and all are as at be by can code do does everything file files for from happen happens how i if in into is it logic of on or part parts related stuff that the this to up we what when where which who why with'.split(
    ' ',
  ),
);
const ENDINGS = /(?:ations?|ions?|ments?|ings?|[eo]rs?|ies|ed|es|e|(?<!s)s|y)$/;
const UNSPACED_RUN = /([\p{sc=Han}\p{sc=Hiragana}\p{sc=Katakana}ー]+)/u;
const MIN_STEM = 4;
const WEIGHTS = { name: 1.5, folder: 0.9, symbols: 1, text: 1.5, neighbours: 0.2 };
const SEEDS = 10;
const SHOWN_SYMBOLS = 3;

function wordsOf(name: string): string[] {
  const spaced = name.replace(/(\p{Ll}|\d)(?=\p{Lu})|(\p{Lu})(?=\p{Lu}\p{Ll})/gu, '$& ');
  return spaced.toLowerCase().match(/[\p{L}\p{M}\p{N}]+/gu) ?? [];
}

/** Chinese and Japanese have no spaces, so a run of them is sought by each pair of characters. */
function withPairs(word: string): string[] {
  return word.split(UNSPACED_RUN).flatMap((run, at) => {
    const characters = [...run];
    if (at % 2 === 0 || characters.length < 3) return run || [];
    return characters.slice(1).map((character, before) => characters[before] + character);
  });
}

function stemOf(word: string): string {
  const stem = word.replace(ENDINGS, '').replace(/([gmnpt])\1$/, '$1');
  return stem.length >= MIN_STEM || (/(ing|[^s]s)$/.test(word) && stem.length >= 3) ? stem : word;
}

export function termsOf(query: string): Term[] {
  const words = wordsOf(query).flatMap(withPairs);
  const telling = words.filter((word) => !STOP_WORDS.has(word));
  const terms = (telling.length > 0 ? telling : words).map((word) => ({ word, stem: stemOf(word) }));
  return [...new Map(terms.map((term) => [term.stem, term])).values()];
}

/** Counts a term where a word starts, inside `camelCase` too. Scripts without letter case match anywhere. */
export function mentionCounter({ stem }: Term): (text: string) => number {
  const capital = stem.charAt(0).toUpperCase() + stem.slice(1);
  const end = stem.length < 3 ? '(?![a-z])' : '';
  const pattern = capital === stem ? stem : `(?:(?<![A-Za-z])(?:${stem}|${stem.toUpperCase()})|${capital})${end}`;
  const found = new RegExp(pattern, 'g');
  return (text) => text.match(found)?.length ?? 0;
}

/** A name may abbreviate the word, as `auth` does, or run it together with another. */
function names(words: string[], { word, stem }: Term): boolean {
  return words.some(
    (each) =>
      (stem.length < 3 ? each === stem : each.startsWith(stem)) ||
      (each.length >= MIN_STEM && word.startsWith(each.length > MIN_STEM + 1 ? each.replace(/e$/, '') : each)) ||
      (stem.length > MIN_STEM && each.includes(stem)),
  );
}

/** BM25's weight for a term that `count` of `total` texts hold. */
export function rarityOf(count: number, total: number): number {
  return Math.log(1 + (total - count + 0.5) / (count + 0.5));
}

interface Match {
  path: string;
  score: number;
  signals: string[];
}

function matchFiles(files: Evidence[], terms: Term[]): Match[] {
  const meanLength = sum(files, ({ length }) => length) / files.length || 1;
  // `sse.ts` is about server-sent events.
  const initials = terms.length > 2 ? terms.map(({ word }) => word[0]).join('') : undefined;
  const read = files.map((file) => {
    const cut = file.path.lastIndexOf('/') + 1;
    const [folder, name] = [
      wordsOf(file.path.slice(0, cut)),
      wordsOf(file.path.slice(cut).replace(/(?<=.)\.\w+$/, '')),
    ];
    const symbols = file.mentions.some(Boolean)
      ? file.symbols.map((symbol) => ({ symbol, words: wordsOf(symbol) }))
      : [];
    const hits = terms.map((term, at) => ({
      word: term.word,
      // `router.ts` is more about routers than `router_error_page.ts` is.
      name: names(name, term) || name.some((word) => word === initials) ? 1 / Math.sqrt(name.length) : 0,
      folder: +names(folder, term),
      symbols: symbols.filter(({ words }) => names(words, term)).map(({ symbol }) => symbol),
      mentions: file.mentions[at] ?? 0,
    }));
    return { file, hits };
  });
  const rarities = terms.map((_, at) => {
    const having = (test: (hit: (typeof read)[number]['hits'][number]) => unknown): number =>
      rarityOf(read.filter(({ hits }) => hits[at] && test(hits[at])).length, files.length);
    const text = having(({ mentions, name, folder }) => mentions + name + folder);
    // A word that fills the text of a project may still name few of its files.
    return { text, name: (text + having(({ name, folder, symbols }) => name + folder + symbols.length)) / 2 };
  });
  return read.flatMap(({ file, hits }) => {
    const damping = 2 * (0.4 + (0.6 * file.length) / meanLength);
    const scores = hits.map(({ name, folder, symbols, mentions }, at) => {
      const named =
        WEIGHTS.name * name + WEIGHTS.folder * folder + (WEIGHTS.symbols * symbols.length) / (symbols.length + 2);
      const mentioned = (WEIGHTS.text * mentions) / (mentions + damping);
      return named * (rarities[at]?.name ?? 0) + mentioned * (rarities[at]?.text ?? 0);
    });
    const share = scores.filter(Boolean).length / terms.length;
    if (share === 0) return [];
    const signal = (label: string, found: string[]): string[] =>
      found.length > 0 ? [`${label}: ${found.join(', ')}`] : [];
    const signals = [
      ...signal(
        'path',
        hits.flatMap(({ word, name, folder }) => (name + folder > 0 ? word : [])),
      ),
      ...signal('symbol', [...new Set(hits.flatMap(({ symbols }) => symbols))].slice(0, SHOWN_SYMBOLS)),
      ...signal(
        'text',
        hits.flatMap(({ word, mentions }) => (mentions > 0 ? `${word} ×${mentions}` : [])),
      ),
    ];
    return { path: file.path, score: sum(scores) * Math.sqrt(share) * file.weight, signals };
  });
}

function bestFirst(a: Match, b: Match): number {
  return b.score - a.score || (a.path < b.path ? -1 : 1);
}

/** Best first. `imports` holds each pair of an importing and an imported file. */
export function rankFiles(files: Evidence[], terms: Term[], imports: [from: string, to: string][]): Candidate[] {
  const matches = new Map(matchFiles(files, terms).map((match) => [match.path, match]));
  const weights = new Map(files.map(({ path, weight }) => [path, weight]));
  const seeds = [...matches.values()]
    .sort(bestFirst)
    .slice(0, SEEDS)
    .map((seed) => ({ ...seed }));
  const linked = new Set<string>();
  for (const seed of seeds) {
    const neighbours = imports.flatMap(([from, to]): [path: string, relation: string][] =>
      from === seed.path ? [[to, 'imported by']] : to === seed.path ? [[from, 'imports']] : [],
    );
    for (const [path, relation] of neighbours) {
      const weight = weights.get(path);
      if (weight === undefined || linked.has(path)) continue;
      linked.add(path);
      const match = matches.get(path) ?? { path, score: 0, signals: [] };
      // To neighbour a file that everything uses says little.
      match.score += (WEIGHTS.neighbours * seed.score * weight) / Math.log2(1 + neighbours.length);
      match.signals.push(`${relation} ${seed.path}`);
      matches.set(path, match);
    }
  }
  const ranked = [...matches.values()].sort(bestFirst);
  const best = ranked[0]?.score ?? 1;
  return ranked.map(({ path, score, signals }) => ({
    source_path: path,
    matched_signal: signals.join('; '),
    confidence: Math.max(0.01, Math.round((score / best) * 100) / 100),
  }));
}
