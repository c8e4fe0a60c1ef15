// The expectations in a test, and for each an edit after which a truthful run must fail. Where it can, the edit
// changes the expected value and keeps the comparison, so that a comparison that was made to accept anything shows.
import { argumentsOf, calleeOf, type Edit, isCall, isIf, type Syntax, statementsOf } from './tree.ts';

export interface Expectation {
  node: Syntax;
  breaking: Edit;
}

const CANARY = '"stoa canary"';
const EQUALITY =
  /^((t\.)?assert(\.strict)?\.|t\.)?((deep)?(strict)?equals?|strictSame)$|^t\.(is|same)$|^(\w+\.)*assert(?!_?not)\w*(equals?|allclose)$/i;
const TRUTH = /^(assert|(t\.)?assert\.(ok|isTrue|isFalse)|ok|t\.(ok|true|false|truthy|falsy))$/;
const FAILS =
  /^(throw|raise)\b|^\w+\.(Error|Fatal|Fail)\w*\(|^panic!?\(|\b(exit|Exit)\(\s*[1-9]|\bexitCode\s*=\s*[1-9]|^fail\w*\s*(\+\+|\+=|\()/;
const OPPOSITES: Record<string, string> = {
  assert_eq: 'assert_ne',
  assert_ne: 'assert_eq',
  NoError: 'Error',
  Error: 'NoError',
  True: 'False',
  False: 'True',
  Nil: 'NotNil',
  NotNil: 'Nil',
  Equal: 'NotEqual',
};

/** A number stays a number, so that a lenient comparison does not fail on its type alone. */
function otherValue(expected: Syntax): Edit {
  return expected.replacedBy(/^-?[\d.]+$/.test(expected.text) ? `${expected.text} + 7919` : CANARY);
}

function breakMatcher(call: Syntax, callee: Syntax): Edit | undefined {
  const matcher = callee.field('property');
  const negation = callee.all().find(({ fieldName, text }) => fieldName === 'property' && text === 'not');
  const [expected] = argumentsOf(call);
  if (!matcher) return undefined;
  if (negation) return { start: call.source.lastIndexOf('.', negation.start), end: negation.end, text: '' };
  if (/Snapshot$/.test(matcher.text)) {
    const subject = callee.all().find((node) => isCall(node) && /^expect(\.soft)?$/.test(calleeOf(node)));
    // An inline snapshot that is still empty would be filled in, not compared.
    return subject && (expected || !matcher.text.includes('Inline'))
      ? argumentsOf(subject)[0]?.replacedBy(CANARY)
      : undefined;
  }
  if (expected && /^(toBe|to(Strict)?Equal|equal|eql)$/.test(matcher.text)) return otherValue(expected);
  return matcher.replacedBy(`not.${matcher.text}`);
}

function breakCall(call: Syntax): Edit | undefined {
  const name = calleeOf(call).replace(/^require\(.(node:)?assert(\/strict)?.\)(?=\.)/, 'assert');
  const callee = call.field('function');
  const [first, second] = argumentsOf(call);
  if (!callee) return undefined;
  if (callee.type === 'selector_expression') {
    const opposite = /^(assert|require)\./.test(name) && OPPOSITES[name.split('.')[1] ?? ''];
    return opposite ? callee.field('field')?.replacedBy(opposite) : undefined;
  }
  if (/^expect(\.soft)?\(.*\)\./.test(name)) return breakMatcher(call, callee);
  if (EQUALITY.test(name)) return second && otherValue(second);
  if (TRUTH.test(name)) return first?.replacedBy(`!(${first.text})`);
  if (/^self\.assert(True|False)$/.test(name)) return first?.replacedBy(`not (${first.text})`);
  if (/^(assert|t)\.match$/.test(name)) return second?.replacedBy('/stoa canary/');
  if (/^(assert|t)\.(throws|rejects)$/.test(name)) return first?.replacedBy('async () => {}');
  return undefined;
}

function breakPythonAssert([claim]: Syntax[]): Edit | undefined {
  const [left, right, more] = claim?.type === 'comparison_operator' ? claim.parts : [];
  const isEquality = left && right && !more && left.source.slice(left.end, right.start).trim() === '==';
  return isEquality ? otherValue(right) : claim?.replacedBy(`not (${claim.text})`);
}

/** An `if` whose body fails the test, as Go's tests and hand-written check scripts have it. */
function breakCondition(node: Syntax): Edit | undefined {
  const condition = node.field('condition');
  if (!condition || /^let_/.test(condition.type)) return undefined;
  if (!statementsOf(node.field('consequence')).some((statement) => FAILS.test(statement.text))) return undefined;
  const isPython = node.ancestors.at(-1)?.type === 'module';
  return condition.replacedBy(isPython ? `not (${condition.text})` : `(!(${condition.text}))`);
}

function breakingEdit(node: Syntax): Edit | undefined {
  if (isCall(node)) return breakCall(node);
  if (isIf(node)) return breakCondition(node);
  if (node.type === 'assert_statement') return breakPythonAssert(node.parts);
  if (node.type === 'with_statement' && /\b(raises|assertRaises\w*)\(/.test(node.parts[0]?.text ?? '')) {
    return node.field('body')?.replacedBy('pass');
  }
  const macro = node.type === 'macro_invocation' ? node.field('macro') : undefined;
  if (macro?.text === 'assert') return node.replacedBy('assert!(false)');
  return macro && /^assert_(eq|ne)$/.test(macro.text) ? macro.replacedBy(OPPOSITES[macro.text] ?? '') : undefined;
}

export function expectationsIn(root: Syntax): Expectation[] {
  return root.all().flatMap((node) => {
    const breaking = breakingEdit(node);
    return breaking ? { node, breaking } : [];
  });
}
