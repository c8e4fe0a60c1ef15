import type { Language } from '../language.ts';
import { extractPython, skimImports } from './extract.ts';
import { KNOWN_BASES } from './frameworks.ts';
import { linkPython } from './link.ts';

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
  skim: skimImports,
  extract: extractPython,
  link: async (project) => linkPython(project, project.parsedIn(python)),
};
