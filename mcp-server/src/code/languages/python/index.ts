import type { Language } from '../language.ts';
import { blank } from '../syntax.ts';
import { extractPython, skimImports } from './extract.ts';
import { KNOWN_BASES } from './frameworks.ts';
import { linkPython } from './link.ts';

const LONG_COMMENT = /(?:^[ \t]*(?:#.*)?\n){200,}/gm;
const KEPT_CHARACTERS = 1000;

/** At each comment the grammar reads ahead through all that follow it, so most of a long run is blanked. */
function prepare(text: string): { text: string } {
  const shorten = (run: string): string =>
    run.replace(/#.*/g, (comment, at) => (at < KEPT_CHARACTERS || /"""|'{3}/.test(comment) ? comment : blank(comment)));
  return { text: text.replace(LONG_COMMENT, shorten) };
}

export const python: Language = {
  name: 'Python',
  grammars: { py: 'python', pyi: 'python', pyw: 'python' },
  comments: ['comment'],
  strings: ['string_content'],
  branches: /\b(?:if|elif|for|while|except|and|or)\b|^[ \t]*case (?=.*:$)/gm,
  interpreted: true,
  // A triple-quoted string that opens its line, and that no bracket, comma or operator leads to.
  isDocString: (text, offset) =>
    text[offset - 1] === text[offset - 3] &&
    /(^|[^\s(,=[{+\\]\s*\n|^\s*)[ \t]*[ru]?("""|''')$/i.test(text.slice(Math.max(0, offset - 80), offset)),
  knownBases: KNOWN_BASES,
  dropIns: /(^|\/)(plugins|hooks)\/[^/]+$/,
  prepare,
  skim: skimImports,
  extract: extractPython,
  link: async (project) => linkPython(project, project.parsedIn(python)),
};
