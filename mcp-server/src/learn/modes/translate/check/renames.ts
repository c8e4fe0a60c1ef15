// Whether a name in inline code was changed on purpose. The rest of the page tells.
import { flatten, type Page } from '../markdown/page.ts';
import type { CodePolicy } from './code-blocks.ts';
import { holdsWord } from './inline-code.ts';

function namesIn(code: string): string[] {
  return code.match(/[\p{L}_][\p{L}\p{N}_]*/gu) ?? [];
}

class Names {
  readonly inBlocks: Set<string>;
  /** Each name as often as inline code has it. */
  private readonly inSpans: string[];

  constructor({ sections }: Page) {
    const blocks = sections.flatMap(flatten);
    this.inBlocks = new Set(blocks.flatMap(({ code }) => namesIn(code?.text ?? '')));
    this.inSpans = blocks.flatMap(({ marks }) =>
      marks.flatMap(({ kind, value }) => (kind === 'code' ? namesIn(value) : [])),
    );
  }

  uses(name: string): number {
    return Number(this.inBlocks.has(name)) + this.inSpans.filter((each) => each === name).length;
  }
}

export class Renames {
  private readonly source: Names;
  private readonly target: Names;

  constructor(
    source: Page,
    target: Page,
    private readonly policy: CodePolicy,
  ) {
    [this.source, this.target] = [new Names(source), new Names(target)];
  }

  /**
   * A whole example was changed if the new names are in the page's code blocks too. Where code may be translated, it
   * is enough that they are names which the page has elsewhere, or that they replace the old ones throughout.
   */
  isDeliberate(was: string, is: string): boolean {
    const { source, target } = this;
    const only = (text: string, other: string): string[] => namesIn(text).filter((name) => !holdsWord(other, name));
    const [gone, added] = [only(was, is), only(is, was)];
    if (added.length === 0) return false;
    if (added.every((name) => target.inBlocks.has(name) && !source.inBlocks.has(name))) return true;
    if (this.policy === 'exact' || /(^|\s)--?\w/.test(was)) return false;
    const isThroughout = gone.every((name) => target.uses(name) === 0);
    return added.every((name) => source.uses(name) > 0 || (isThroughout && target.uses(name) > 1));
  }
}
