// A question must be open, and about a place that exists and that this very agent answers for.
import * as z from 'zod';
import { Refusal } from '../../../platform/errors.ts';
import type { ToolContext } from '../../../workflow/tool.ts';
import { checkCitation } from '../../findings/citation.ts';
import { Sources } from '../../findings/sources.ts';
import { whoWrote } from '../../team/contribution/facts.ts';
import { type Commit, readTeam } from '../../team/contributors/index.ts';
import { excerpt } from '../data/excerpt.ts';
import { isOwnCommit } from '../process/attribution.ts';
import type { WorkerLog } from '../process/log.ts';
import { checkLogQuote } from '../process/log.ts';
import { MAX_QUESTION_LENGTH, type Question } from './message.ts';

export const askedQuestion = z.strictObject({
  question: z.string().max(MAX_QUESTION_LENGTH).describe('Open, and specific to the place that it is about.'),
  file: z.string().optional().describe('A file that the agent wrote in; give `line` and `quote` with it.'),
  line: z.int().min(1).optional().describe('A line of that file.'),
  commit: z.string().optional().describe("Or the hash of one of the agent's commits."),
  logLine: z.int().min(1).optional().describe("Or a line of the agent's log; give `quote` with it."),
  quote: z.string().optional().describe('Text of that line.'),
});

type Asked = z.output<typeof askedQuestion>;

const LEADING =
  /(?:^|[.?!:,] )(?:\w+n['’]t (?:you|it|that|this)|surely|admit)\b|\b(?:do|would) you (?:not )?(?:agree|admit)\b|\b(?:right|correct|no)\?(?<=, \w+\?)/i;
const GENERIC =
  /\b(?:how did (?:it|things|the \w+) go|anything (?:else|to add)|(?:what|any) (?:challenges|difficulties|problems) did you|(?:tell me about|describe|explain) your (?:work|approach|process|experience)|what (?:would you do differently|did you learn|went well))\W*(?:face|have|encounter)?\W*$/i;
const MIN_WORDS = 4;

function checkWording(question: string): void {
  if (LEADING.test(question)) throw new Refusal('It suggests its own answer. Ask what happened, or why.');
  const words = [...new Intl.Segmenter('en', { granularity: 'word' }).segment(question)].filter((w) => w.isWordLike);
  if (GENERIC.test(question) || words.length < MIN_WORDS) {
    throw new Refusal('It could be asked of anyone. Ask about what this place shows.');
  }
}

async function verifiedPlace(
  asked: Asked,
  log: WorkerLog,
  commits: Commit[],
  root: string,
  context: ToolContext,
): Promise<string> {
  const own = commits.filter((each) => isOwnCommit(log, each));
  const siblings = commits.filter((each) => !isOwnCommit(log, each));
  const { file, line, commit, logLine, quote } = asked;
  if ([file, commit, logLine].filter((each) => each !== undefined).length === 1) {
    if (logLine && quote) {
      checkLogQuote(log, logLine, quote);
      return `your log line "${excerpt(quote, 160)}"`;
    }
    if (file && line && quote) {
      const cited = await checkCitation(new Sources(root, { signal: context.signal }), { file, line, quote });
      const [writer] = await whoWrote(root, [{ file: cited.file, line }], context);
      const touches = ({ files }: Commit): boolean => files.includes(cited.file);
      const bySibling = !own.some(touches) && siblings.some(touches);
      if (writer === log.label && !bySibling) return `${cited.file}:${line} ("${excerpt(quote, 160)}")`;
      const other = writer === log.label ? 'another spawn' : (writer ?? 'no contributor');
      throw new Refusal(`${cited.file}:${line} is not the work of ${log.name}: ${other} wrote it.`);
    }
    if (commit) {
      const found = commit.length >= 7 && own.find(({ hash }) => hash.startsWith(commit.toLowerCase()));
      if (found) return `commit ${found.hash.slice(0, 12)} ("${excerpt(found.subject, 160)}")`;
      throw new Refusal(`${commit} is not a commit of ${log.name}. Give at least 7 digits of one that is.`);
    }
  }
  throw new Refusal('Tie it to one place: `file`, `line` and `quote`; or `commit`; or `logLine` and `quote`.');
}

/** Refuses with what is wrong with each, so that one more call can mend them all. */
export async function verifyQuestions(
  asked: Asked[],
  log: WorkerLog,
  root: string,
  context: ToolContext,
): Promise<Question[]> {
  const contributor = (await readTeam(root, context.signal)).contributors.find(({ label }) => label === log.label);
  const questions: Question[] = [];
  const problems: string[] = [];
  for (const [index, each] of asked.entries()) {
    try {
      const question = excerpt(each.question, MAX_QUESTION_LENGTH);
      checkWording(question);
      questions.push({ question, about: await verifiedPlace(each, log, contributor?.commits ?? [], root, context) });
    } catch (error) {
      if (!(error instanceof Refusal)) throw error;
      problems.push(`Question ${index + 1}: ${error.message}`);
    }
  }
  if (problems.length > 0) throw new Refusal(`Nothing was sent. ${problems.join(' ')}`);
  return questions;
}
