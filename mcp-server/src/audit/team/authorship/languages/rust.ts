import {
  field,
  holds,
  noteBracedBlock,
  noteComment,
  noteConditional,
  noteFunction,
  noteImportOrder,
  noteLoop,
  noteVariable,
  type Rules,
} from './common.ts';

export const rust: Rules = {
  line_comment: noteComment,
  block_comment: noteComment,
  block: noteBracedBlock,
  function_item: (node, sampler) => {
    const home = /^(impl|trait)_item$/.test(node.parent?.parent?.type ?? '') ? 'methods' : 'free functions';
    noteFunction(node, { name: field(node, 'name'), home }, sampler);
  },
  let_declaration: (node, sampler) => {
    noteVariable(field(node, 'pattern'), sampler);
    sampler.note('declaration', field(node, 'type') ? 'annotated' : 'not annotated', node);
  },
  try_expression: (node, { note }) => note('handler', 'pass the error on', node),
  call_expression: (node, { note }) => {
    const method = field(field(node, 'function'), 'field');
    if (method && /^(unwrap|expect)$/.test(method.text)) note('handler', 'abort', method);
    else if (method && /^(for_each|collect|fold|sum|any|all)$/.test(method.text))
      note('iteration', 'iterator chains', method);
  },
  if_expression: noteConditional,
  for_expression: noteLoop,
  use_declaration: (node, sampler) => {
    const form = holds(node, 'use_wildcard') ? 'wildcard' : holds(node, 'use_list') ? 'grouped' : 'one by one';
    sampler.note('importForm', form, node);
    noteImportOrder(node, (one) => field(one, 'argument')?.text, sampler);
  },
};
