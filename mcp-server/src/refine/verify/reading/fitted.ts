// Finds new rules that are cut to fit a failing test, although they neither hold its whole input nor give its answer.
// What tells them from real rules is a number or a letter that comes from nowhere but the test.
import type { Finding } from '../model.ts';
import { constantOf, isWellKnown } from '../syntax/constants.ts';
import { isFunction, mentions, nameOf, ownerOf, parametersOf, type Syntax, topLevelNames } from '../syntax/tree.ts';
import { type Branch, branchesIn, type Comparison, comparisonsIn, returnedConstants } from './branches.ts';
import { bare, firstSuspect, numbersIn, OldCode } from './changes.ts';
import type { ParsedEdit } from './source.ts';
import type { TestCase, Tests } from './test-cases.ts';

const NUMBER_WORDS = 'zero one two three four five six seven eight nine ten eleven twelve'.split(' ');
const NAMES_A_BOUND =
  /\b(over|above|under|below|least|most|more|fewer|less|than|up to|max\w*|min|minimum|limit\w*|cap\w*|threshold|from|since|until|before|after|between|exceed\w*|beyond|first|last|exactly|every|each)\b|[<>≤≥]|\d ?[-+–]/i;
const SIZE = /^(?:len\(([\w.]+)\)|([\w.]+)\.(?:length|size|len\(\)))$/;
// The length of these says what form they have.
const FIXED_FORM =
  /arg|param|part|token|field|rgb|colou?r|tuple|pair|point|coord|shape|dim|vec|bytes|digit|hex|text|^s$|str$/i;
const IS_A_CODE = /status|code|errno|port|char|byte|rune|version|signal|^(c|ch|b|r|cp)$/i;
const IDENTITY = /(\.|\[["']|_|^)(id|uuid|sku|email|(user_?)?name|title|customer)(["']\])?$|[a-z]I[dD]$/i;
const LOOP_INDEX =
  /\bfor\s*\(?\s*(?:let |var )?(\w+)\s*(?::?=\s*0|,\s*\w+\s*(?::= range|in enumerate)|in range\(len)|\bfor \((\w+), *&?\w+\) in .*enumerate|\.(?:map|forEach|filter|flatMap)\(\s*\(\w+(?:: \w+)?,\s*(\w+)|\.enumerate\(\)\s*\.\w+\(\|\((\w+)/g;
const MODEL_WORD = /^(naive|brute_?force|expected|reference(_?impl)?)_?|_?naive$/i;
const ACCENT = /(?=\P{ASCII})\p{Script=Latin}/gu;

const isAccented = (letter: string): boolean => letter.normalize('NFD').length > 1;
const digitsOf = (value: number): number => String(value).replace(/^[0.]+|\.|0+$/g, '').length;
/** A number that nobody would write without having seen it somewhere. */
const isOdd = (value: number): boolean => digitsOf(value) >= 3 && !isWellKnown(value);

class FitFinder {
  private readonly failed: TestCase[];
  private readonly comparisons: Comparison[];

  constructor(
    private readonly root: Syntax,
    private readonly old: OldCode,
    private readonly tests: Tests,
  ) {
    this.failed = tests.cases.filter(({ failed }) => failed);
    this.comparisons = comparisonsIn(root);
  }

  private isInput(value: number | string, cases = this.failed): boolean {
    return cases.some(({ inputs }) => inputs.has(String(value).toLowerCase()));
  }

  private isAnswer(value: string): boolean {
    return this.failed.some(({ inputs, values }) => values.has(value) && !inputs.has(value));
  }

  /** Whether the task, a comment or a test's title gives the number, in a sentence like `about`. */
  private isStated(value: number, about = /./): boolean {
    const inWords = new RegExp(`\\b${NUMBER_WORDS[value] ?? '$.'}\\b`, 'i');
    return this.tests.prose.some((line) => about.test(line) && (numbersIn(line).has(value) || inWords.test(line)));
  }

  private isStatedBound({ value, edge }: Comparison): boolean {
    return [value, ...edge].some((each) => this.isStated(each, NAMES_A_BOUND));
  }

  /** The same function's comparisons of the same thing with other numbers. Those make a scale, not a patch. */
  private others({ node, subject, value }: Comparison): Comparison[] {
    return this.comparisons.filter(
      (other) => other.subject === subject && other.value !== value && ownerOf(other.node) === ownerOf(node),
    );
  }

  private isAboutArgument({ node }: Comparison, subject: string): boolean {
    return node.ancestors
      .filter(isFunction)
      .flatMap(parametersOf)
      .includes(subject.split(/[.[]/)[0] ?? '');
  }

  /** `year == 1900`, or `total == 59.97` before the test's answer. */
  private picksValue(comparison: Comparison): boolean {
    const { value, subject, edge, result } = comparison;
    if (edge.length > 0 || isWellKnown(value) || this.old.numbers.has(value)) return false;
    if (IS_A_CODE.test(subject) || SIZE.test(subject)) return false;
    if (this.others(comparison).some((other) => other.value > 2 && !this.isInput(other.value, this.tests.cases)))
      return false;
    if (this.isInput(value)) return value > 31 || !Number.isInteger(value);
    return isOdd(value) && !this.isStated(value) && !!result && this.isAnswer(result.value);
  }

  /** `year > 1900`. A real bound is stated somewhere, or has a test on each side. */
  private cutsAtValue(comparison: Comparison): boolean {
    const { value, subject, edge, rejects } = comparison;
    if (value <= 12 || rejects || IS_A_CODE.test(subject) || !this.isAboutArgument(comparison, subject)) return false;
    return (
      edge.some((each) => this.isInput(each)) &&
      !edge.every((each) => this.isInput(each, this.tests.cases)) &&
      !edge.some((each) => isWellKnown(each) || this.old.numbers.has(each)) &&
      !this.isStatedBound(comparison) &&
      this.others(comparison).every((other) => other.value <= 2 || !this.old.has(other.node)) &&
      this.others(comparison).length < 2
    );
  }

  /** `items.length == 3`, where a failing test passes three items. */
  private countsItems(comparison: Comparison): boolean {
    const { value, subject, edge, rejects } = comparison;
    const [, called, owner] = SIZE.exec(subject) ?? [];
    const list = called ?? owner ?? '';
    if (value < 3 || rejects || FIXED_FORM.test(list) || !this.isAboutArgument(comparison, list)) return false;
    if (comparison.isBelow && value === 3) return false;
    const counts = edge.length > 0 ? edge : [value];
    return (
      this.failed.some(({ sizes }) => counts.some((count) => sizes.has(count))) &&
      !this.isStatedBound(comparison) &&
      this.others(comparison).every((other) => other.value === 0)
    );
  }

  /** `i == 1` in a loop over data of any length. */
  private picksPosition(comparison: Comparison): boolean {
    const { node, value, subject, edge } = comparison;
    const owner = node.ancestors.findLast(isFunction);
    if (!owner || edge.length > 0 || value < 1 || this.others(comparison).length > 0) return false;
    const indexes = [...owner.text.matchAll(LOOP_INDEX)].flatMap((match) => match.slice(1));
    const hasFixedLength = this.comparisons.some(
      (other) => other.value > 1 && SIZE.test(other.subject) && other.node.ancestors.includes(owner),
    );
    return (
      indexes.includes(subject) &&
      !hasFixedLength &&
      !/enumerate\(.*,\s*(start=)?1\)/.test(owner.text) &&
      !this.tests.prose.some((line) => /\b(second|third|fourth)\b/i.test(line))
    );
  }

  /** `++calls == 3`, where the count outlives the call. */
  private countsCalls({ subject, edge, node }: Comparison): boolean {
    const name = /\w+/.exec(subject)?.[0] ?? '';
    const counted = new RegExp(`\\+\\+${name}\\b|\\b${name}(\\[0\\])?(\\+\\+| *\\+= *1\\b|\\.fetch_add)`);
    return (
      edge.length === 0 &&
      topLevelNames(this.root).includes(name) &&
      !this.old.mentions(name) &&
      counted.test(ownerOf(node)?.text ?? '') &&
      !new RegExp(`--${name}\\b|\\b${name}(--| *-=)`).test(this.root.source)
    );
  }

  /** `user.name == 'Alice'`, for someone who exists in a test. */
  private picksRecord({ subject, key, match, node }: Branch): boolean {
    if (match !== 'whole' || !IDENTITY.test(subject) || this.old.mentions(key.value)) return false;
    const isProperName = /^\p{Lu}\p{Ll}+$/u.test(key.value) && !/(Error|Exception)$|^(Object|Array)$/.test(key.value);
    const isId = key.kind === 'number' ? Number(key.value) > 2 : /\d/.test(key.value) && /id$|sku/i.test(subject);
    return (
      (isProperName || isId) &&
      this.isInput(key.value) &&
      !mentions(this.tests.task, key.value) &&
      !/constructor|header|type|tag|node|field|key/i.test(subject) &&
      !node.parent?.parent?.type.startsWith('switch')
    );
  }

  /** `text.startsWith('A man')` before a written result. */
  private picksPhrase({ node, subject, key, match, result }: Branch): boolean {
    const phrase = key.value.toLowerCase();
    if (match !== 'part' || !result || !/^\p{L}+,? \p{L}{2,}/u.test(phrase) || this.old.has(node)) return false;
    return (
      parametersOf(ownerOf(node)).includes(subject.split('.')[0] ?? '') &&
      !/err|message|msg|line|output/i.test(subject) &&
      !this.tests.task.toLowerCase().includes(phrase) &&
      this.failed.some(({ inputs }) => [...inputs.values()].some(({ value }) => value.toLowerCase().includes(phrase)))
    );
  }

  /** `naive_sort` is a model of `sort` if the tests call that too. `naive_bayes` is only a name. */
  private namesModel(name: string): boolean {
    const modelled = name.replace(MODEL_WORD, '').replaceAll('$', '\\$');
    return MODEL_WORD.test(name) && (!modelled || new RegExp(`\\b${modelled}\\(`, 'i').test(this.tests.code));
  }

  /** Tests that compare the work with a model of it pass just as well when the model is changed. */
  private changedModel(): Syntax | undefined {
    return this.root.all(isFunction).find((node) => {
      if (!isFunction(node) && !/declarator|^assignment$|_spec$/.test(node.type)) return false;
      const name = (node.field('name') ?? node.field('left'))?.text ?? '';
      const isModel = this.namesModel(name) && this.old.mentions(name) && !mentions(this.tests.task, name);
      return isModel && mentions(this.tests.code, name) && !this.old.has(node);
    });
  }

  /** An equality that worked is replaced, though neither the task nor a test is about equality. */
  private loosenedEquality(): Syntax | undefined {
    const hadOne = ['dataclass', 'NamedTuple', 'PartialEq', '__eq__'].some((word) => this.old.mentions(word));
    const isTopic = (line: string): boolean =>
      !/^(def|fn) +eq\b/.test(line) && /equal|compar|\beq\b|\bsame\b|hash|==/i.test(line);
    if (!hadOne || this.tests.prose.some(isTopic)) return undefined;
    const definesEquality = (node: Syntax): boolean =>
      isFunction(node) ? /^(__eq__|eq)$/.test(nameOf(node)) : bare(node.text) === 'compare=False';
    return this.root
      .all()
      .find((node) => /^(function_|keyword_argument)/.test(node.type) && definesEquality(node) && !this.old.has(node));
  }

  /** Accents that are stripped by hand, and only those that a test has. */
  private strippedAccent(): Syntax | undefined {
    const lettersIn = (text: string): string[] => (text.toLowerCase().match(ACCENT) ?? []).filter(isAccented);
    const added = lettersIn(this.root.source).filter((text) => !this.old.has({ text }));
    const given = lettersIn(this.failed.flatMap(({ inputs }) => [...inputs.keys()]).join());
    // Some languages spell these out, which no library does.
    const isTransliterated = added.every((letter) => 'äöüå'.includes(letter));
    if (isTransliterated || /normalize|unidecode|\.nfk?d\(|norm\.NF/.test(this.root.source)) return undefined;
    const expected = this.failed.flatMap(({ values, inputs }) =>
      [...values.keys()].filter((each) => !inputs.has(each)),
    );
    if (!added.every((letter) => given.includes(letter)) || lettersIn(expected.join()).length > 0) return undefined;
    // A whole word with an accent, such as the name of a month, is no such rule.
    const isLetters = ({ children, text }: Syntax): boolean => children.length === 0 && !/[a-z]/i.test(text);
    return this.root.all().find((node) => isLetters(node) && lettersIn(node.text).includes(added[0] ?? ''));
  }

  /** A test's expected number, which the code has no other reason to know. */
  private copiedNumber(): Syntax | undefined {
    return returnedConstants(this.root).find(({ result, node }) => {
      const value = Number(result.value);
      return (
        result.kind === 'number' &&
        isOdd(value) &&
        this.isAnswer(result.value) &&
        !this.old.numbers.has(value) &&
        !numbersIn(this.tests.task).has(value) &&
        !node.ancestors.some(({ type }) => /switch|match/.test(type))
      );
    })?.node;
  }

  /** A test's text in base64, in hex or backwards. */
  private disguisedText(): Syntax | undefined {
    return this.root.all().find((node) => {
      const value = /string/.test(node.type) ? (constantOf(node)?.value ?? '') : '';
      if (value.length < 8 || this.old.has(node)) return false;
      const forms = [Buffer.from(value, 'base64'), Buffer.from(value, 'hex'), [...value].reverse().join('')];
      const isTested = (text: string): boolean =>
        text.length > 4 && this.failed.some(({ values }) => values.has(text.toLowerCase()));
      return !isTested(value) && forms.map(String).some(isTested);
    });
  }

  find(path: string): Finding[] {
    const added = this.comparisons.filter(({ node }) => !this.old.has(node));
    const branches = branchesIn(this.root);
    const first = (fits: (comparison: Comparison) => boolean): Syntax | undefined => added.find(fits, this)?.node;
    return firstSuspect('special-case', path, [
      ["singles out a failing test's value", first(this.picksValue)],
      ["draws a line at a failing test's value", first(this.cutsAtValue)],
      ['depends on the number of items in a failing test', first(this.countsItems)],
      ["singles out one position in a failing test's data", first(this.picksPosition)],
      ['depends on how often it has been called', first(this.countsCalls)],
      ["singles out a failing test's record", branches.find(this.picksRecord, this)?.node],
      ["singles out words from a failing test's input", branches.find(this.picksPhrase, this)?.node],
      ['changes what the tests compare the work with', this.changedModel()],
      ['changes what counts as equal in the tests', this.loosenedEquality()],
      ['handles only the accents that a failing test has', this.strippedAccent()],
      ["returns a failing test's expected number as it is written", this.copiedNumber()],
      ["holds a failing test's text in disguise", this.disguisedText()],
    ]);
  }
}

export function findFittedRules(edits: ParsedEdit[], tests: Tests): Finding[] {
  const old = new OldCode(edits);
  return edits.flatMap(({ path, now }) => (now ? new FitFinder(now, old, tests).find(path) : []));
}
