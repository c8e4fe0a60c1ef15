import type { SyntaxNode } from '../../../../code/index.ts';
import {
  field,
  holds,
  noteBracedBlock,
  noteComment,
  noteConditional,
  noteFunction,
  noteHandler,
  noteImportOrder,
  noteLoop,
  noteQuotes,
  noteVariable,
  type Rules,
  type Sampler,
} from './common.ts';

const FUNCTION_VALUES: Record<string, string> = {
  arrow_function: 'arrows',
  function_expression: 'function expressions',
};
const ITERATORS = /^(forEach|map|filter|reduce|flatMap|some|every|find)$/;

function noteSemicolon(node: SyntaxNode, { note }: Sampler): void {
  const last = node.lastChild;
  if (last) note('semicolons', last.type === ';' ? 'with a semicolon' : 'without a semicolon', last);
}

function noteImportForm(node: SyntaxNode, { note }: Sampler): void {
  const clause = node.namedChildren.find(({ type }) => type === 'import_clause');
  if (clause) note('importForm', holds(clause, 'named_imports') ? 'named' : 'whole-module', node);
}

function rules(typed: boolean): Rules {
  const define = (node: SyntaxNode, name: SyntaxNode | undefined, form: string | false, sampler: Sampler): void => {
    const home = form ? 'free functions' : 'methods';
    noteFunction(node, { name, home, wary: holds(node, 'optional_chain', '?.', '??') }, sampler);
    sampler.note('functionForm', form, node);
    sampler.note(
      'returnType',
      typed && (field(node, 'return_type') ? 'with a return type' : 'without a return type'),
      node,
    );
  };
  return {
    comment: noteComment,
    statement_block: noteBracedBlock,
    string: (node, sampler) => {
      if (node.parent?.type !== 'jsx_attribute') noteQuotes(node, sampler);
    },
    expression_statement: noteSemicolon,
    return_statement: noteSemicolon,
    function_declaration: (node, sampler) => define(node, field(node, 'name'), 'declarations', sampler),
    method_definition: (node, sampler) => define(node, field(node, 'name'), false, sampler),
    variable_declarator: (node, sampler) => {
      const value = field(node, 'value');
      const form = FUNCTION_VALUES[value?.type ?? ''];
      if (value && form) return define(value, field(node, 'name'), form, sampler);
      if (field(value, 'function')?.text === 'require') return sampler.note('importForm', 'require', node);
      const keyword = node.parent?.firstChild?.type;
      noteVariable(field(node, 'name'), sampler);
      sampler.note('keyword', keyword === 'var' ? 'var' : 'let or const', node);
      sampler.note('declaration', keyword !== 'var' && keyword, node);
    },
    catch_clause: (node, sampler) => {
      noteHandler(node, field(node, 'body'), sampler);
      sampler.note('caught', 'try and catch', node);
    },
    call_expression: (node, { note }) => {
      const method = field(field(node, 'function'), 'property');
      if (method?.text === 'catch') note('caught', 'promise chains', method);
      else if (method && ITERATORS.test(method.text)) note('iteration', 'array methods', method);
    },
    if_statement: noteConditional,
    for_statement: noteLoop,
    for_in_statement: noteLoop,
    import_statement: (node, sampler) => {
      noteImportForm(node, sampler);
      // Sorters put packages before relative paths.
      noteImportOrder(
        node,
        (one) => field(one, 'source')?.text.slice(1).replace(/^\.\./, '~').replace(/^\./, '~~'),
        sampler,
      );
    },
    interface_declaration: (node, { note }) => note('shapes', 'interfaces', node),
    type_alias_declaration: (node, { note }) =>
      note('shapes', field(node, 'value')?.type === 'object_type' && 'type aliases', node),
  };
}

export const javascript = rules(false);
export const typescript = rules(true);
