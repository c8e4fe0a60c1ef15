// The Mermaid diagrams of a note, held against the import graph. The project is parsed only for a note that has one.
import { loadCodebase } from '../../../../code/index.ts';
import { MarkdownError, parseMarkdown } from '../../../../code/markdown/parse.ts';
import { descendants } from '../../../../code/markdown/tree.ts';
import { DiagramError } from '../../../../view/diagram/model.ts';
import { readMermaid } from '../../../../view/diagram/read.ts';
import type { Work } from '../../../model/mode.ts';
import type { Problem } from '../../../model/run.ts';
import { ArrowChecker, type CheckedArrow } from './arrows.ts';
import { Places } from './places.ts';

export interface DiagramFindings {
  problems: Problem[];
  /** What code could neither confirm nor refute, for the master. */
  unchecked: string[];
}

const MEND_ARROW =
  'An arrow says that its start imports or calls its end directly. Turn it round, draw the steps between, or delete it. For a link that no import shows, such as a request, an event or an order of steps, draw a dotted arrow with a label that says what it is.';

export function isMermaid(language: string | null | undefined): boolean {
  return language?.toLowerCase() === 'mermaid';
}

export function arrowName({ from, to }: CheckedArrow): string {
  return `${from.name} → ${to.name}`;
}

/** Each with the line of its opening fence. */
function mermaidBlocks(text: string): { source: string; line: number }[] {
  return [...descendants(parseMarkdown(text, { without: ['htmlFlow', 'htmlText'] }))].flatMap((node) =>
    node.type === 'code' && isMermaid(node.lang) ? { source: node.value, line: node.position?.start.line ?? 1 } : [],
  );
}

function checkDiagram(checker: ArrowChecker, source: string, fence: number): DiagramFindings {
  const diagram = readMermaid(source);
  if (diagram.kind === 'other') return { problems: [], unchecked: [`the whole diagram at line ${fence}`] };
  const { ends, arrows } = checker.check(diagram);
  const missing = [...ends.values()].flatMap(({ missing }): Problem | [] => {
    const message = `The diagram names ${missing}, which is no one file of the project. Give its path from the root.`;
    return missing ? { kind: 'unknown_path', line: fence, message } : [];
  });
  const refuted = arrows.flatMap((each): Problem | [] => {
    if (each.status !== 'refuted') return [];
    const message = `The arrow ${arrowName(each)} is not in the code: ${each.reason}. ${MEND_ARROW}`;
    return { kind: 'false_edge', line: fence + (each.arrow.line ?? 0), message };
  });
  return {
    problems: [...missing, ...refuted],
    unchecked: arrows.filter(({ status }) => status === 'unchecked').map(arrowName),
  };
}

function unreadableDiagram(line: number, cause: string): DiagramFindings {
  const message = `The diagram cannot be checked, because ${cause}. Write one statement on each line, as in a["src/a.ts"] --> b["src/b.ts"].`;
  return { problems: [{ kind: 'diagram', line, message }], unchecked: [] };
}

export async function checkDiagrams({ run, entry, signal }: Work, text: string): Promise<DiagramFindings> {
  let blocks: ReturnType<typeof mermaidBlocks>;
  try {
    blocks = mermaidBlocks(text);
  } catch (error) {
    if (error instanceof MarkdownError)
      return unreadableDiagram(error.line, `the note does not parse (${error.problem})`);
    throw error;
  }
  if (blocks.length === 0) return { problems: [], unchecked: [] };
  const checker = new ArrowChecker(new Places(await loadCodebase(run.project.root, { signal }), run.base), entry.path);
  const found = blocks.map(({ source, line }) => {
    try {
      return checkDiagram(checker, source, line);
    } catch (error) {
      if (error instanceof DiagramError) return unreadableDiagram(line + error.line, error.message);
      throw error;
    }
  });
  return {
    problems: found.flatMap(({ problems }) => problems),
    unchecked: found.flatMap(({ unchecked }) => unchecked),
  };
}
