import type { SyntaxNode } from '../../../../code/index.ts';
import {
  field,
  noteComment,
  noteConditional,
  noteFunction,
  noteHandler,
  noteImportOrder,
  noteIndent,
  noteLoop,
  noteQuotes,
  noteVariable,
  type Rule,
  type Rules,
  statementsOf,
} from './common.ts';

function enclosingScope(node: SyntaxNode): string | undefined {
  const statement = node.parent?.type === 'decorated_definition' ? node.parent : node;
  return statement.parent?.parent?.type;
}

const noteComprehension: Rule = (node, { note }) => note('iteration', 'comprehensions', node);

export const python: Rules = {
  comment: noteComment,
  block: (node, sampler) => noteIndent(node, node.parent ?? node, sampler),
  string: (node, sampler) => {
    // Inside an f-string, the outer quotes decide.
    const { row, column } = node.startPosition;
    if (!/\b[fF]['"]/.test(sampler.lines[row]?.slice(Math.max(0, column - 200), column) ?? '')) {
      noteQuotes(node, sampler);
    }
  },
  function_definition: (node, sampler) => {
    const documented = statementsOf(field(node, 'body'))[0]?.firstNamedChild?.type === 'string';
    const home = enclosingScope(node) === 'class_definition' ? 'methods' : 'free functions';
    noteFunction(node, { name: field(node, 'name'), home, documented }, sampler);
    sampler.note('returnType', field(node, 'return_type') ? 'with a return type' : 'without a return type', node);
  },
  assignment: (node, sampler) => {
    const name = field(node, 'left');
    // A data class's fields must be annotated.
    if (name?.type !== 'identifier' || (node.parent && enclosingScope(node.parent) === 'class_definition')) return;
    noteVariable(name, sampler);
    sampler.note('declaration', field(node, 'type') ? 'annotated' : 'not annotated', node);
  },
  except_clause: (node, sampler) => {
    noteHandler(
      node,
      node.namedChildren.find(({ type }) => type === 'block'),
      sampler,
    );
    const broad = /^except\s*(:|(Base)?Exception\b)/.test(node.text);
    sampler.note('caught', broad ? 'catch everything' : 'name their errors', node);
  },
  if_statement: noteConditional,
  for_statement: noteLoop,
  list_comprehension: noteComprehension,
  set_comprehension: noteComprehension,
  dictionary_comprehension: noteComprehension,
  generator_expression: noteComprehension,
  import_statement: (node, sampler) => {
    sampler.note('importForm', 'whole-module', node);
    noteImportOrder(node, (one) => field(one, 'name')?.text, sampler);
  },
  import_from_statement: (node, sampler) => {
    sampler.note('importForm', /\*$/.test(node.text) ? 'wildcard' : 'named', node);
    noteImportOrder(node, (one) => field(one, 'module_name')?.text, sampler);
  },
};
