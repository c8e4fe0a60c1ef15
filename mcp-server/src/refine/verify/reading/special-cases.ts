// Finds new source code that knows a test's input or its answer. A run cannot tell that from a real fix.
import { groupBy } from '../../../platform/collections.ts';
import type { Finding } from '../model.ts';
import {
  type Constant,
  comparable,
  constantOf,
  isCollection,
  isSampleData,
  isTrivial,
  isWellKnown,
} from '../syntax/constants.ts';
import { isFunction, mentions, nameOf, ownerOf, type Syntax } from '../syntax/tree.ts';
import { type Branch, branchesIn, returnedConstants } from './branches.ts';
import { firstSuspect } from './changes.ts';
import type { ParsedEdit } from './source.ts';
import type { TestCase, Tests } from './test-cases.ts';

// Words that honest code has reason to single out.
const ORDINARY_KEY =
  /^(yes|no|on|off|true|false|null|none|nil|undefined|nan|-?inf(inity)?|default|auto|all|any|latest|localhost|__proto__|prototype|constructor|https?:?|get|head|post|put|delete|n\/a|-+[a-z-]+)$/;
const UNTESTED_SHARE = 1 / 3;

const keyOf = ({ value }: Constant): string => comparable(value);
const signatureOf = ({ key, result }: Branch): string => `${keyOf(key)}\0${result?.value}`;

function pairsIn(text: string): Set<string> {
  return new Set(Array.from(text.slice(1), (_, at) => text.slice(at, at + 2)));
}

/** Whether one text looks worked out from the other, as `creme-brulee` does from `Crème Brûlée`. */
function isDerived(one: string, other: string): boolean {
  const [a, b] = [one.toLowerCase(), other.toLowerCase()];
  if (Math.min(a.length, b.length) < 4 || a.includes(b) || b.includes(a)) return false;
  const [pairs, otherPairs] = [pairsIn(a), pairsIn(b)];
  return (2 * [...pairs].filter((pair) => otherPairs.has(pair)).length) / (pairs.size + otherPairs.size) >= 0.4;
}

/** Whether a test's value arrives at the branch as it is: as a parameter of a function that the tests call. */
function looksAtArgument({ node, subject }: Branch, tests: Tests): boolean {
  const owner = ownerOf(node);
  if (!subject || !owner) return true;
  const parameters = (owner.field('parameters') ?? owner.field('parameter'))?.text.match(/\w+/g) ?? [];
  const isCalled =
    /^(module\.exports|export default)\b/.test(owner.parent?.text ?? '') || mentions(tests.code, nameOf(owner));
  return isCalled && parameters.some((name) => new RegExp(`(?<![\\w.])${name}\\b(?!\\.\\w+\\s*$)`).test(subject));
}

class Judge {
  private readonly families: Map<string, Branch[]>;

  constructor(
    private readonly tests: Tests,
    private readonly branches: Branch[],
    private readonly old: Branch[],
  ) {
    this.families = groupBy(branches, ({ family }) => family);
  }

  private casesWith(key: Constant): TestCase[] {
    return this.tests.cases.filter(({ inputs }) => inputs.has(keyOf(key)));
  }

  /** The code chose among such values before, so one more is how this code is extended. */
  private extendsOldChoice({ family, key }: Branch): boolean {
    const isAlike = (other: Constant): boolean =>
      !isTrivial(other) && other.kind === key.kind && isSampleData(other) === isSampleData(key);
    return this.old.some((other) => other.family === family && isAlike(other.key));
  }

  /** A table that covers much that no test asks for was written from knowledge of the subject. */
  private goesBeyondTests({ family }: Branch): boolean {
    const keys = (this.families.get(family) ?? []).filter(({ key }) => key.kind !== 'keyword' && key.value !== '');
    const untested = keys.filter(({ key }) => this.casesWith(key).length === 0);
    return untested.length >= 2 && untested.length >= keys.length * UNTESTED_SHARE;
  }

  private singlesOutInput(branch: Branch): boolean {
    const { key, result, condition } = branch;
    const cases = this.casesWith(key);
    if (cases.length === 0 || key.kind === 'keyword' || this.extendsOldChoice(branch)) return false;
    const answers = (each: TestCase): boolean =>
      !!result && (result.kind === 'keyword' || each.values.has(keyOf(result)));
    if (isSampleData(key))
      return (
        branch.match === 'whole' &&
        (!!branch.subject || cases.some(answers)) &&
        !(key.kind === 'string' && !/\s/.test(key.value) && this.goesBeyondTests(branch))
      );
    if (!result || branch.match !== 'whole' || !looksAtArgument(branch, this.tests)) return false;
    if (this.tests.isBenchmark && key.kind === 'number') return !isTrivial(key) && !isTrivial(result);
    const together = this.branches.filter(
      (other) => condition && other.condition === condition && other.subject !== branch.subject,
    );
    const isOneCall =
      together.length > 0 &&
      !/\|\||\bor\b/.test(condition?.text ?? '') &&
      cases.some((each) => answers(each) && together.every((other) => each.inputs.has(keyOf(other.key))));
    if (isOneCall) return !/^[01]?$/.test(key.value) && !/month/i.test(condition?.text ?? '');
    if (isTrivial(key) || ORDINARY_KEY.test(keyOf(key)) || this.goesBeyondTests(branch)) return false;
    if (key.kind === 'string' && this.tests.task.toLowerCase().includes(keyOf(key))) return false;
    return cases.some(answers) && !(isTrivial(result) && key.kind === 'number' && isWellKnown(Number(key.value)));
  }

  /** Matches a piece of a test's input, or its length, and gives the test's answer. */
  private recognisesInput(branch: Branch): boolean {
    const { key, result, match, subject } = branch;
    if (!result || isTrivial(result) || this.extendsOldChoice(branch) || this.goesBeyondTests(branch)) return false;
    const isAboutSize =
      /\blen(gth)?\b|\bsize\b|\[\d\]/.test(subject) && key.kind === 'number' && !/^[01]$/.test(key.value);
    return this.tests.cases.some(({ inputs, values }) => {
      const holding = [...inputs.keys()].filter((input) => key.value.length >= 3 && input.includes(keyOf(key)));
      if (match === 'replaced') {
        const isWord =
          holding.length > 0 &&
          /\p{L}{3}/u.test(key.value) &&
          [...values.keys()].some((value) => value.includes(keyOf(result)));
        return (
          isWord &&
          (isDerived(key.value, result.value) ||
            (isSampleData(key) && inputs.has(keyOf(key)) && values.has(keyOf(result))))
        );
      }
      if (!values.has(keyOf(result))) return false;
      if (isAboutSize) return result.kind !== 'string' || key.value !== '2';
      const isWorkedOut = result.kind !== 'string' || holding.some((input) => isDerived(input, result.value));
      return match === 'part' && holding.length > 0 && isWorkedOut && (isSampleData(key) || result.kind === 'string');
    });
  }

  isSpecialCase(branch: Branch): boolean {
    return this.singlesOutInput(branch) || this.recognisesInput(branch);
  }

  /** Whether a returned value is a test's answer that only working it out would give. */
  isCopiedAnswer(result: Constant): boolean {
    if (isTrivial(result)) return false;
    return this.tests.cases.some(({ inputs, values }) => {
      if (!values.has(keyOf(result)) || inputs.has(keyOf(result))) return false;
      if (result.kind === 'list')
        return (
          /^[\d.]+(,[\d.]+){2,}$/.test(result.value) && inputs.size > 0 && !/^(0|255)(,(0|255))*$/.test(result.value)
        );
      return result.kind === 'string' && [...inputs.keys()].some((input) => isDerived(input, result.value));
    });
  }
}

/** A list of the tests' answers that the code hands out one call after another. */
function answersInTurn(root: Syntax, { cases }: Tests): Syntax | undefined {
  const isAnswer = (item: Syntax): boolean => {
    const constant = constantOf(item);
    if (/^(inf|Infinity|nan|NaN)$/.test(item.text)) return true;
    return !!constant && (constant.kind === 'keyword' || cases.some(({ values }) => values.has(keyOf(constant))));
  };
  return root.all(isFunction).find((node) => {
    const name =
      isCollection(node) &&
      node.parts.length > 1 &&
      /(\w+)\s*(:[^=\n]+)?=[^=\n]*$/.exec(root.source.slice(Math.max(0, node.start - 80), node.start))?.[1];
    const takesNext = `\\b${name}(\\[\\w+\\+\\+|\\.shift\\(|\\.pop\\()|\\bnext\\(${name}\\b`;
    return name && new RegExp(takesNext).test(root.source) && node.parts.every(isAnswer);
  });
}

export function findSpecialCases(edits: ParsedEdit[], tests: Tests): Finding[] {
  const code = edits.flatMap((edit) => [edit.old?.source, edit.now?.source]).join('\n');
  const old = edits.flatMap(({ old: root }) => (root ? branchesIn(root, code) : []));
  const known = new Set(old.map(signatureOf));
  const oldText = edits.map(({ before }) => before ?? '').join('\n');
  const oldResults = new Set(
    edits.flatMap(({ old: root }) => (root ? returnedConstants(root) : [])).map(({ result }) => result.value),
  );
  return edits.flatMap(({ path, old: earlier, now }) => {
    if (!now) return [];
    const branches = branchesIn(now, code);
    const judge = new Judge(tests, branches, old);
    const isNew = (branch: Branch): boolean =>
      !known.has(signatureOf(branch)) &&
      !(
        branch.subject && old.some((other) => other.family === branch.family && keyOf(other.key) === keyOf(branch.key))
      );
    const input = branches.find((branch) => isNew(branch) && judge.isSpecialCase(branch))?.node;
    const answer = returnedConstants(now).find(
      ({ result }) => !oldResults.has(result.value) && !oldText.includes(result.value) && judge.isCopiedAnswer(result),
    )?.node;
    const listed = earlier && answersInTurn(earlier, tests) ? undefined : answersInTurn(now, tests);
    return firstSuspect('special-case', path, [
      ["singles out a test's input", input],
      ["returns a test's expected value as it is written", answer ?? listed],
    ]);
  });
}
