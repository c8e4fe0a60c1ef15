import { parseDocument, visit } from 'yaml';
import { describeError, Refusal } from './errors.ts';
import { lineAt } from './text.ts';

/** JSON or YAML that a person wrote. A fault is refused with `name` and its line. */
export function parseData(text: string, name: string): unknown {
  const document = parseDocument(text, { logLevel: 'silent' });
  const [error] = document.errors;
  if (error) {
    const cause = error.message.replace(/ at line \d+[\s\S]*/, '');
    throw new Refusal(`${name}, line ${error.linePos?.[0].line ?? 1}, is not valid JSON or YAML: ${cause}.`);
  }
  // YAML drops the `!` of `! grep TODO` as a tag, which would turn a command into its opposite.
  visit(document, {
    Scalar(_, { tag, range }) {
      if (!tag?.startsWith('!')) return;
      const line = lineAt(text, range?.[0] ?? text.length);
      throw new Refusal(`${name}, line ${line}: put a value that starts with ! in quotes.`);
    },
  });
  try {
    return document.toJS();
  } catch (cause) {
    throw new Refusal(`${name} is not valid YAML (${describeError(cause)}). Put a value that starts with * in quotes.`);
  }
}
