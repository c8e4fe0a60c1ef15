// Whether inline code was changed on purpose. The rest of the page tells.
import { countEach } from '../../../../platform/collections.ts';
import { flatten, type Page } from '../markdown/page.ts';
import type { CodePolicy } from './code-blocks.ts';
import { isSlip } from './overlap.ts';

const OPTION = /(^|\s)--?\w/;
const USUAL_COMMAND =
  /^(\$|sudo|npm|npx|yarn|pnpm|bun|node|git|pip3?|python3?|cargo|go|docker|kubectl|curl|make|brew|apt|cd|rm) /;
const CONSTANT_OR_NUMBER = /^[A-Z\d]+_[A-Z\d_]+$|(^|[\s:=/])\d+\b/;

function namesIn(code: string): string[] {
  return code.match(/[\p{L}_][\p{L}\p{N}_]*/gu) ?? [];
}

class Names {
  readonly inBlocks: Set<string>;
  /** The first word of each line of code. */
  readonly commands: Set<string>;
  private readonly inSpans: Map<string, number>;

  constructor({ sections }: Page) {
    const blocks = sections.flatMap(flatten);
    const spans = blocks.flatMap(({ marks }) => marks.filter(({ kind }) => kind === 'code'));
    this.inBlocks = new Set(blocks.flatMap(({ code }) => namesIn(code?.text ?? '')));
    this.commands = new Set(blocks.flatMap(({ code }) => code?.text.match(/(?<=^(\$ )?)[a-z][\w-]*(?= )/gm) ?? []));
    this.inSpans = countEach(spans.flatMap(({ value }) => namesIn(value)));
  }

  /** How many spans have the name, and one more if a code block does. */
  uses(name: string): number {
    return Number(this.inBlocks.has(name)) + (this.inSpans.get(name) ?? 0);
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
   * is enough that the source has the new names elsewhere, or that the page no longer needs the old ones.
   */
  isDeliberate(was: string, is: string): boolean {
    const { source, target } = this;
    const only = (text: string, other: string): string[] =>
      namesIn(text).filter((name) => !namesIn(other).includes(name));
    const [gone, added] = [only(was, is), only(is, was)];
    if (added.length === 0) return this.policy === 'loose' && !isSlip(was, is) && !this.isCommand(was);
    if (added.every((name) => target.inBlocks.has(name) && !source.inBlocks.has(name))) return true;
    if (this.policy === 'exact' || OPTION.test(was)) return false;
    if (added.every((name) => source.uses(name) > 0)) return true;
    const isRepeated = added.every((name) => target.uses(name) > 1);
    return (
      gone.every((name) => target.uses(name) === 0) &&
      (isRepeated || !(isSlip(was, is) || this.isCommand(was) || CONSTANT_OR_NUMBER.test(was)))
    );
  }

  /** Where code may be translated, a name or a term may be given in words. A command may not. */
  mayBeWords(code: string): boolean {
    return this.policy === 'loose' && !this.isCommand(code);
  }

  private isCommand(code: string): boolean {
    return OPTION.test(code) || USUAL_COMMAND.test(code) || this.source.commands.has(/^\S+(?= )/.exec(code)?.[0] ?? '');
  }
}
