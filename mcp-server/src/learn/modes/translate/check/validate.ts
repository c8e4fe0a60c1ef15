import { MarkdownError, withPageDeadline } from '../../../../code/markdown/parse.ts';
import { type Page, sectionName } from '../markdown/page.ts';
import { requireMerged } from '../markdown/read-page.ts';
import { type CodePolicy, checkCodeBlock } from './code-blocks.ts';
import { checkFrontMatter } from './front-matter.ts';
import type { Glossary } from './glossary.ts';
import { LinkCheck, type LinkPolicy, type Surroundings } from './links.ts';
import { weighLosses } from './losses.ts';
import { checkMarks } from './marks.ts';
import { checkAddedTags, checkStyleTags } from './markup-losses.ts';
import { PageTally } from './page-tally.ts';
import { type Loss, type Problem, quote, type Report } from './problem.ts';
import { checkProse } from './prose.ts';
import { sectionAt } from './section-tally.ts';
import { compareStructure } from './structure.ts';

export interface Rules {
  code: CodePolicy;
  links: LinkPolicy;
  glossary: Glossary;
}

/** Every way in which `target` fails to be a translation of `source`, in the order of its lines. */
export function comparePages(source: Page, target: Page, around: Surroundings, rules: Rules): Problem[] {
  const problems: Problem[] = [];
  const seemLost = new Map<Problem, Loss>();
  const report: Report = (kind, lines, text, severity = 'error', loss) => {
    const above = sectionAt(source.sections, lines.sourceLine);
    const section = above ? sectionName(above) : undefined;
    const named = kind !== 'section' && above?.heading;
    const problem = {
      kind,
      severity,
      ...lines,
      section,
      message: named ? `In ${quote(named.title, 60)}: ${text}` : text,
    };
    problems.push(problem);
    if (loss && severity === 'error') seemLost.set(problem, loss);
  };
  const inTime = <Result>(work: () => Result): Result =>
    withPageDeadline(source.text.length + target.text.length, work);
  try {
    requireMerged(target.text, source.text);
    const matches = inTime(() => compareStructure(source, target, report));
    // Links lead to other pages, each of which is read under a deadline of its own.
    const links = new LinkCheck(source, target, matches, around, rules.links);
    const withWords = [...checkFrontMatter(source, target, (a, b) => links.sameAddress(a, b), report), ...matches];
    links.check(report);
    inTime(() => {
      for (const match of withWords) {
        checkCodeBlock(match, rules.code, report);
        checkMarks(match, rules.code, around.site, report);
        rules.glossary.check(match, report);
      }
      checkProse(withWords, source.text, target.text, report);
      if (target.dialect === 'markdown' && problems.some(({ kind }) => kind === 'html'))
        checkAddedTags(source, target, report);
      if (target.dialect === 'markdown') checkStyleTags(source, target, report);
      if (seemLost.size > 0)
        weighLosses(new PageTally(source, target, matches, rules.code, seemLost.size), seemLost, problems);
    });
  } catch (error) {
    if (error instanceof MarkdownError) return [unreadable('target', error)];
    throw error;
  }
  return problems.sort((a, b) => a.line - b.line);
}

/** The one problem of a page that cannot be read. */
export function unreadable(side: 'source' | 'target', { line, problem }: MarkdownError): Problem {
  const cause = problem.replace(/\.$/, '');
  if (side === 'source')
    return { kind: 'source', severity: 'error', line, message: `Mend the source first: ${cause}.` };
  if (!problem.includes('front matter'))
    return { kind: 'syntax', severity: 'error', line, message: `In the translation, ${cause}.` };
  return {
    kind: 'front-matter',
    severity: 'error',
    line,
    message: `In the translation, ${cause}. Quote any value that holds a colon.`,
  };
}
