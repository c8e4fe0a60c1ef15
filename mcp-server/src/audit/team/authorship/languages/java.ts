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
  noteVariable,
  type Rules,
} from './common.ts';

export const java: Rules = {
  line_comment: noteComment,
  block_comment: noteComment,
  block: noteBracedBlock,
  method_declaration: (node, sampler) => {
    const modifiers = node.namedChildren.find(({ type }) => type === 'modifiers');
    const home = modifiers && holds(modifiers, 'static') ? 'static methods' : 'instance methods';
    noteFunction(node, { name: field(node, 'name'), home }, sampler);
  },
  local_variable_declaration: (node, sampler) => {
    noteVariable(field(field(node, 'declarator'), 'name'), sampler);
    const typed = /^final\b/.test(node.text) ? 'final' : 'with a type';
    sampler.note('declaration', field(node, 'type')?.text === 'var' ? 'with var' : typed, node);
  },
  catch_clause: (node, sampler) => {
    noteHandler(node, field(node, 'body'), sampler);
    const broad = /^catch\s*\(\s*(final\s+)?(Exception|Throwable)\b/.test(node.text);
    sampler.note('caught', broad ? 'catch everything' : 'name their errors', node);
  },
  method_invocation: (node, { note }) =>
    note('iteration', /^(stream|forEach)$/.test(field(node, 'name')?.text ?? '') && 'streams', node),
  if_statement: noteConditional,
  for_statement: noteLoop,
  enhanced_for_statement: noteLoop,
  import_declaration: (node, sampler) => {
    sampler.note('importForm', holds(node, 'asterisk') ? 'wildcard' : 'named', node);
    noteImportOrder(node, (one) => one.firstNamedChild?.text, sampler);
  },
};
