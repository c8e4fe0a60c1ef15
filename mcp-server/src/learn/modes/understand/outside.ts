// A good note names things that the project never does: a library's other functions, or what a change would need.
// Code cannot look those up, so the master is asked to, and the worker is not refused.

import type { Work } from '../../model/mode.ts';
import { factsOf, importedEntries } from '../../queue/text/facts.ts';
import type { Citation } from './citations.ts';
import type { Note } from './note.ts';
import { isSystemConstant } from './well-known.ts';

const LOOKS_OUTWARD = /risk|pitfall|hazard|unknown|open question|remak|rebuild|recreat|chang|modif|dependenc/i;

/** Tells whether a name that is nowhere in the project may belong to something outside it. */
export async function outsideTest(work: Work, { sections }: Note): Promise<(citation: Citation) => boolean> {
  const { entry, manifest, text } = work;
  const facts = text === '' ? null : await factsOf(entry, text);
  const declared = new Set(['this', 'self', 'Self', 'cls', ...(facts?.symbols.map(({ name }) => name) ?? [])]);
  const libraries = new Set(
    facts?.imports
      .filter(
        (each) =>
          !/^(\.|crate|self|super)/.test(each.specifier) && importedEntries(manifest, entry, [each]).length === 0,
      )
      .flatMap(({ specifier, names }) => [...specifier.split(/\W+/), ...names]),
  );
  return ({ names = [], path, line, isAsserted, text: cited }) => {
    const [head = '', member] = names;
    if (path || declared.has(head)) return false;
    if ((member && libraries.has(head)) || isSystemConstant(names.at(-1) ?? '')) return true;
    const heading = sections.findLast((section) => section.line <= line)?.heading ?? '';
    const isTypeOrConstant = /^\p{Lu}/u.test(head) && !cited.includes('(');
    return LOOKS_OUTWARD.test(heading) && !isAsserted && (member !== undefined || isTypeOrConstant);
  };
}
